using Gridwise.Interop;
using static Gridwise.Library;

namespace Gridwise
{
    public enum RouteStatus
    {
        Found = Ending.Found,
        /// <summary>The goal cannot be reached, and the route ends as close to it as can be.</summary>
        Partial = Ending.Partial,
        Unreachable = Ending.Unreachable,
        /// <summary>The budget or the time limit ran out.</summary>
        GaveUp = Ending.GaveUp,
    }

    /// <summary>A route, apart from its cells.</summary>
    public readonly struct Route
    {
        internal Route(RouteStatus status, double cost, int length) => (Status, Cost, Length) = (status, cost, length);

        public RouteStatus Status { get; }

        /// <summary>Infinity if there is no route.</summary>
        public double Cost { get; }

        /// <summary>The number of cells that were written.</summary>
        public int Length { get; }
    }

    /// <summary>All of a search but its ends: the unit, the method and the limits. Keep it for many searches.</summary>
    public sealed unsafe class Routing : Handle
    {
        public Routing(PathMap map, RoutingOptions options) : base(Create(map, options))
        {
        }

        protected override bool ReleaseHandle()
        {
            Native.gridwise_routing_free((Interop.Routing*)handle);
            return true;
        }

        private static Interop.Routing* Create(PathMap owner, RoutingOptions options)
        {
            using var map = owner.Lend();
            Interop.Routing* routing;
            fixed (byte* json = Utf8(options.ToJson())) CheckAndWarn(Native.gridwise_routing_new(map.Pointer, json, &routing));
            return routing;
        }
    }
}
