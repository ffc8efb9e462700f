using System;

namespace Gridwise
{
    /// <summary>A cell. X grows to the right, and Y downwards. A tuple converts to one.</summary>
    public readonly struct Point : IEquatable<Point>
    {
        public readonly int X;
        public readonly int Y;

        public Point(int x, int y) => (X, Y) = (x, y);

        public static implicit operator Point((int X, int Y) at) => new Point(at.X, at.Y);

        public static bool operator ==(Point a, Point b) => a.Equals(b);

        public static bool operator !=(Point a, Point b) => !a.Equals(b);

        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        public bool Equals(Point other) => X == other.X && Y == other.Y;

        public override bool Equals(object? other) => other is Point point && Equals(point);

        public override int GetHashCode() => HashCode.Combine(X, Y);

        public override string ToString() => FormattableString.Invariant($"{X},{Y}");

        internal Interop.Point Raw => new Interop.Point { x = X, y = Y };
    }

    /// <summary>A width and a height, and for cubes a depth. A tuple converts to one.</summary>
    public readonly struct Size
    {
        public readonly int Width;
        public readonly int Height;
        public readonly int Depth;

        public Size(int width, int height, int depth = 1) => (Width, Height, Depth) = (width, height, depth);

        public static implicit operator Size((int Width, int Height) size) => new Size(size.Width, size.Height);

        public override string ToString() =>
            FormattableString.Invariant($"{Width}x{Height}") + (Depth == 1 ? "" : $"x{Depth}");
    }
}
