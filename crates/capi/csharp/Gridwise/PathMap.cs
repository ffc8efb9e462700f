using System;
using Gridwise.Interop;
using static Gridwise.Library;

namespace Gridwise
{
    /// <summary>Terrain to find ways across, which may be edited at any time. No query allocates.</summary>
    public sealed unsafe class PathMap : Handle
    {
        private PathMap(Interop.PathMap* map) : base(map)
        {
        }

        /// <summary>From a cost for each cell, row by row. Infinity is a wall.</summary>
        public static PathMap FromCosts(int width, int height, ReadOnlySpan<float> costs, CostOptions? options = null)
        {
            Interop.PathMap* map;
            fixed (float* values = costs)
            fixed (byte* json = Utf8(options?.ToJson()))
            {
                CheckAndWarn(Native.gridwise_map_from_costs((uint)width, (uint)height, values, (nuint)costs.Length, json, &map));
            }
            return new PathMap(map);
        }

        /// <summary>From the terrain of a level.</summary>
        public static PathMap FromLevel(Level level, LevelOptions? options = null)
        {
            using var given = new Lease<Interop.Level>(level);
            Interop.PathMap* map;
            fixed (byte* json = Utf8(options?.ToJson())) CheckAndWarn(Native.gridwise_map_from_level(given.Pointer, json, &map));
            return new PathMap(map);
        }

        /// <summary>Builds the index that makes later searches faster.</summary>
        public void Prepare(Effort? effort = null)
        {
            using var map = Lend();
            fixed (byte* json = Utf8(effort?.ToJson())) CheckAndWarn(Native.gridwise_map_prepare(map.Pointer, json));
        }

        /// <summary>The one cell that holds a mark such as S.</summary>
        public Point Locate(string mark)
        {
            using var map = Lend();
            Point at;
            fixed (byte* text = Utf8(mark)) Check(Native.gridwise_map_locate(map.Pointer, text, (Interop.Point*)&at));
            return at;
        }

        /// <summary>What a cell costs to enter. A wall costs infinity.</summary>
        public double Cost(Point at)
        {
            using var map = Lend();
            double cost;
            Check(Native.gridwise_map_cost(map.Pointer, at.Raw, &cost));
            return cost;
        }

        /// <summary>Infinity makes walls.</summary>
        public void SetCost(ReadOnlySpan<Point> cells, double cost)
        {
            using var map = Lend();
            fixed (Point* at = cells) Check(Native.gridwise_map_set_cost(map.Pointer, (Interop.Point*)at, (nuint)cells.Length, cost));
        }

        public void SetCost(Point at, double cost) => SetCost(stackalloc[] { at }, cost);

        /// <summary>Builds walls, or takes them down, after which the cells cost what they did before.</summary>
        public void SetWall(ReadOnlySpan<Point> cells, bool wall = true)
        {
            using var map = Lend();
            fixed (Point* at = cells) Check(Native.gridwise_map_set_wall(map.Pointer, (Interop.Point*)at, (nuint)cells.Length, wall));
        }

        public void SetWall(Point at, bool wall = true) => SetWall(stackalloc[] { at }, wall);

        /// <summary>Makes cells block sight or not, whether or not they are walls.</summary>
        public void SetOpaque(ReadOnlySpan<Point> cells, bool opaque = true)
        {
            using var map = Lend();
            fixed (Point* at = cells) Check(Native.gridwise_map_set_opaque(map.Pointer, (Interop.Point*)at, (nuint)cells.Length, opaque));
        }

        public void SetOpaque(Point at, bool opaque = true) => SetOpaque(stackalloc[] { at }, opaque);

        /// <summary>Adds a one-way step between any two cells. A cost of infinity removes it.</summary>
        public void SetPortal(Point from, Point to, double cost = 1)
        {
            using var map = Lend();
            Check(Native.gridwise_map_set_portal(map.Pointer, from.Raw, to.Raw, cost));
        }

        /// <summary>Finds the cheapest route, and writes its cells, both ends included, to the start of the span.</summary>
        public Route Find(Point from, Point to, Span<Point> path, Routing? routing = null)
        {
            using var map = Lend();
            using var how = new Lease<Interop.Routing>(routing);
            Interop.Route route;
            nuint count = 0;
            fixed (Point* buffer = path)
            {
                Check(Native.gridwise_map_find(map.Pointer, from.Raw, to.Raw, how.Pointer, &route, (Interop.Point*)buffer, (nuint)path.Length, &count), count);
            }
            return new Route((RouteStatus)route.ending, route.cost, (int)count);
        }

        /// <summary>Whether walls on these cells would leave the start, which now has a route, with none.</summary>
        public bool WouldCut(ReadOnlySpan<Point> walls, Point from, Point to, Routing? routing = null)
        {
            using var map = Lend();
            using var how = new Lease<Interop.Routing>(routing);
            bool cuts;
            fixed (Point* at = walls)
            {
                Check(Native.gridwise_map_would_cut(map.Pointer, (Interop.Point*)at, (nuint)walls.Length, from.Raw, to.Raw, how.Pointer, &cuts));
            }
            return cuts;
        }

        /// <summary>Whether the line between the centres of two cells is clear.</summary>
        public bool LineOfSight(Point from, Point to)
        {
            using var map = Lend();
            bool visible;
            Check(Native.gridwise_map_line_of_sight(map.Pointer, from.Raw, to.Raw, &visible));
            return visible;
        }

        /// <summary>
        /// The cells that are seen from the eye, in no order, as a part of the span. The cone is the whole
        /// width of the view in degrees, and the bearing is where it points, clockwise from the top.
        /// </summary>
        public Span<Point> View(Point eye, Span<Point> room, double radius = double.PositiveInfinity, double cone = 360, double bearing = 0)
        {
            using var map = Lend();
            nuint count = 0;
            fixed (Point* buffer = room)
            {
                Check(Native.gridwise_map_view(map.Pointer, eye.Raw, radius, cone, bearing, (Interop.Point*)buffer, (nuint)room.Length, &count), count);
            }
            return room.Slice(0, (int)count);
        }

        internal Lease<Interop.PathMap> Lend() => new Lease<Interop.PathMap>(this);

        protected override bool ReleaseHandle()
        {
            Native.gridwise_map_free((Interop.PathMap*)handle);
            return true;
        }
    }
}
