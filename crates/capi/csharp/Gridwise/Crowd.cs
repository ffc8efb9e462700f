using System;
using Gridwise.Interop;
using static Gridwise.Library;

namespace Gridwise
{
    public enum Activity
    {
        Idle = Interop.Activity.Idle,
        Moving = Interop.Activity.Moving,
        Arrived = Interop.Activity.Arrived,
        /// <summary>Others are in its way.</summary>
        Blocked = Interop.Activity.Blocked,
        /// <summary>No way leads to its goal.</summary>
        Unreachable = Interop.Activity.Unreachable,
    }

    /// <summary>A unit, as it is now.</summary>
    public readonly struct Member
    {
#pragma warning disable CS0649 // The native library writes it.
        private readonly Interop.Member raw;
#pragma warning restore CS0649

        public int Id => (int)raw.id;

        public Activity Activity => (Activity)raw.activity;

        /// <summary>The cell that it is on, or is entering.</summary>
        public Point At => new Point(raw.at.x, raw.at.y);

        /// <summary>The cell that it is leaving, or else the same.</summary>
        public Point From => new Point(raw.from.x, raw.from.y);

        /// <summary>How much of that step is done, from 0 to 1.</summary>
        public double Progress => raw.progress;
    }

    /// <summary>Units that are stepped once a tick, and never collide. It follows the edits of its map.</summary>
    public sealed unsafe class Crowd : Handle
    {
        public Crowd(PathMap map) : base(Create(map))
        {
        }

        private Crowd(Interop.Crowd* crowd) : base(crowd)
        {
        }

        /// <summary>The crowd that was saved, on a map of the same shape.</summary>
        public static Crowd FromBytes(PathMap map, ReadOnlySpan<byte> saved)
        {
            using var ground = map.Lend();
            Interop.Crowd* crowd;
            fixed (byte* bytes = saved) Check(Native.gridwise_crowd_load(ground.Pointer, bytes, (nuint)saved.Length, &crowd));
            return new Crowd(crowd);
        }

        /// <summary>All that decides its next steps, but for its map.</summary>
        public byte[] ToBytes()
        {
            using var lease = Lend();
            var crowd = lease.Pointer;
            return Bytes((buffer, room, length) => Native.gridwise_crowd_save(crowd, buffer, room, length));
        }

        /// <summary>Adds an idle unit, and gives its number.</summary>
        public int Add(Point at, MemberOptions? options = null)
        {
            using var crowd = Lend();
            uint unit;
            fixed (byte* json = Utf8(options?.ToJson())) Check(Native.gridwise_crowd_add(crowd.Pointer, at.Raw, json, &unit));
            return (int)unit;
        }

        /// <summary>Takes a unit off the map. A later one may get its number.</summary>
        public void Remove(int unit)
        {
            using var crowd = Lend();
            Check(Native.gridwise_crowd_remove(crowd.Pointer, (uint)unit));
        }

        /// <summary>Orders a unit to a cell.</summary>
        public void Send(int unit, Point goal) => Send(stackalloc[] { unit }, goal);

        /// <summary>Orders units to spread around a cell.</summary>
        public void Send(ReadOnlySpan<int> units, Point goal)
        {
            using var crowd = Lend();
            fixed (int* numbers = units) Check(Native.gridwise_crowd_send(crowd.Pointer, (uint*)numbers, (nuint)units.Length, goal.Raw));
        }

        /// <summary>Takes back a unit's order.</summary>
        public void Stop(int unit)
        {
            using var crowd = Lend();
            Check(Native.gridwise_crowd_stop(crowd.Pointer, (uint)unit));
        }

        /// <summary>Whether a unit stays where it is while idle, or steps aside for others.</summary>
        public void SetHold(int unit, bool hold)
        {
            using var crowd = Lend();
            Check(Native.gridwise_crowd_set_hold(crowd.Pointer, (uint)unit, hold));
        }

        /// <summary>Cells a tick, above 0 and at most 1.</summary>
        public void SetSpeed(int unit, double speed)
        {
            using var crowd = Lend();
            Check(Native.gridwise_crowd_set_speed(crowd.Pointer, (uint)unit, speed));
        }

        /// <summary>Units of a lower priority make way for it.</summary>
        public void SetPriority(int unit, int priority)
        {
            using var crowd = Lend();
            Check(Native.gridwise_crowd_set_priority(crowd.Pointer, (uint)unit, priority));
        }

        /// <summary>Moves every unit on by one tick, and tells whether any is still under way.</summary>
        public bool Step()
        {
            using var crowd = Lend();
            bool moving;
            Check(Native.gridwise_crowd_step(crowd.Pointer, &moving));
            return moving;
        }

        /// <summary>The units in the order of their numbers, as a part of the span.</summary>
        public Span<Member> Members(Span<Member> room)
        {
            using var crowd = Lend();
            nuint count = 0;
            fixed (Member* buffer = room)
            {
                Check(Native.gridwise_crowd_members(crowd.Pointer, (Interop.Member*)buffer, (nuint)room.Length, &count), count);
            }
            return room.Slice(0, (int)count);
        }

        protected override bool ReleaseHandle()
        {
            Native.gridwise_crowd_free((Interop.Crowd*)handle);
            return true;
        }

        private static Interop.Crowd* Create(PathMap owner)
        {
            using var map = owner.Lend();
            Interop.Crowd* crowd;
            Check(Native.gridwise_crowd_new(map.Pointer, &crowd));
            return crowd;
        }

        private Lease<Interop.Crowd> Lend() => new Lease<Interop.Crowd>(this);
    }
}
