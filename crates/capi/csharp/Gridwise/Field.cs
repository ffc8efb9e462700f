using System;
using Gridwise.Interop;
using static Gridwise.Library;

namespace Gridwise
{
    /// <summary>Every cell's cost, and the step to take from it: toward goals, from starts, or away from threats.</summary>
    public sealed unsafe class Field : Handle
    {
        /// <summary>Computes it, unless it is <paramref name="sliced"/>, and so left to <see cref="Advance"/>.</summary>
        public Field(PathMap map, FieldOptions options, bool sliced = false) : base(Create(map, options))
        {
            if (!sliced) Refresh();
        }

        /// <summary>Catches up with the edits of its map, in time that follows what they change.</summary>
        public void Refresh() => Advance(ulong.MaxValue);

        /// <summary>Does up to so many cells of that work, and tells whether it is then up to date.</summary>
        public bool Advance(ulong nodes)
        {
            using var field = Lend();
            bool done;
            Check(Native.gridwise_field_advance(field.Pointer, nodes, &done));
            return done;
        }

        /// <summary>Infinity if the cell is not reached.</summary>
        public double Cost(Point at)
        {
            using var field = Lend();
            double cost;
            Check(Native.gridwise_field_cost(field.Pointer, at.Raw, &cost));
            return cost;
        }

        /// <summary>The cost of every cell, row by row, as a part of the span.</summary>
        public Span<double> Costs(Span<double> room)
        {
            using var field = Lend();
            nuint count = 0;
            fixed (double* buffer = room) Check(Native.gridwise_field_costs(field.Pointer, buffer, (nuint)room.Length, &count), count);
            return room.Slice(0, (int)count);
        }

        /// <summary>The cell to step to, or the same cell where the way ends. With a turn cost, give the unit's last cell too.</summary>
        public Point Next(Point at, Point? previous = null)
        {
            using var field = Lend();
            Point next;
            Check(Native.gridwise_field_next(field.Pointer, at.Raw, (previous ?? at).Raw, (Interop.Point*)&next));
            return next;
        }

        protected override bool ReleaseHandle()
        {
            Native.gridwise_field_free((Interop.Field*)handle);
            return true;
        }

        private static Interop.Field* Create(PathMap owner, FieldOptions options)
        {
            using var map = owner.Lend();
            Interop.Field* field;
            fixed (byte* json = Utf8(options.ToJson())) CheckAndWarn(Native.gridwise_field_new(map.Pointer, json, &field));
            return field;
        }

        private Lease<Interop.Field> Lend() => new Lease<Interop.Field>(this);
    }
}
