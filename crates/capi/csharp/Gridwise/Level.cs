using System;
using System.Collections.Generic;
using System.Text;
using Gridwise.Interop;
using static Gridwise.Library;

namespace Gridwise
{
    /// <summary>Files in memory, such as a game's assets. A file is found by the last part of its path.</summary>
    public sealed unsafe class Files : Handle
    {
        public Files() : base(Create())
        {
        }

        /// <summary>Adds a copy of a file.</summary>
        public Files Add(string name, ReadOnlySpan<byte> content)
        {
            using var files = new Lease<Interop.Files>(this);
            fixed (byte* named = Utf8(name), bytes = content)
            {
                Check(Native.gridwise_files_add(files.Pointer, named, bytes, (nuint)content.Length));
            }
            return this;
        }

        public Files Add(string name, string text) => Add(name, Encoding.UTF8.GetBytes(text));

        protected override bool ReleaseHandle()
        {
            Native.gridwise_files_free((Interop.Files*)handle);
            return true;
        }

        private static Interop.Files* Create()
        {
            Interop.Files* files;
            Check(Native.gridwise_files_new(&files));
            return files;
        }
    }

    /// <summary>A map in a game's own terms: a legend of values, and an index into it for each cell.</summary>
    public sealed unsafe class Level : Handle
    {
        private readonly int[] cells;

        internal Level(Interop.Level* level) : base(level)
        {
            LevelInfo info;
            Check(Native.gridwise_level_info(level, &info));
            (Width, Height, Depth) = ((int)info.width, (int)info.height, (int)info.depth);
            (Origin, Seed) = (new Point(info.origin.x, info.origin.y), info.seed);
            cells = new int[Width * Height * Depth];
            nuint count;
            fixed (int* buffer = cells)
            {
                Check(Native.gridwise_level_cells(level, (uint*)buffer, (nuint)cells.Length, &count));
            }
            var legend = new string[info.value_count];
            for (uint index = 0; index < legend.Length; index++)
            {
                byte[] text = Bytes((buffer, room, length) => Native.gridwise_level_value(level, index, buffer, room, length));
                legend[index] = Encoding.UTF8.GetString(text, 0, text.Length - 1);
            }
            Legend = legend;
        }

        public int Width { get; }

        public int Height { get; }

        /// <summary>The number of layers of cubes, which is 1 on a flat map.</summary>
        public int Depth { get; }

        /// <summary>The top left cell.</summary>
        public Point Origin { get; }

        /// <summary>The seed that gives it again, if it was generated.</summary>
        public ulong Seed { get; }

        /// <summary>What cells may hold: characters, names, numbers or the ids of tiles.</summary>
        public IReadOnlyList<string> Legend { get; }

        /// <summary>Each cell's index into the legend, row by row.</summary>
        public ReadOnlySpan<int> Cells => cells;

        /// <summary>What a cell holds.</summary>
        public string this[int x, int y] => (uint)(x - Origin.X) < Width
            ? Legend[cells[(long)(y - Origin.Y) * Width + x - Origin.X]]
            : throw new IndexOutOfRangeException();

        /// <summary>Reads a map of any format from the files, or else from the disk.</summary>
        public static Level Read(string name, Files? files = null, ReadOptions? options = null)
        {
            using var given = new Lease<Interop.Files>(files);
            Interop.Level* level;
            fixed (byte* named = Utf8(name), json = Utf8(options?.ToJson()))
            {
                CheckAndWarn(Native.gridwise_level_read(given.Pointer, named, json, &level));
            }
            return new Level(level);
        }

        /// <summary>Reads a drawing, a table or a pasted array.</summary>
        public static Level FromText(string text, ReadOptions? options = null)
        {
            using var files = new Files().Add("level.txt", text);
            return Read("level.txt", files, options);
        }

        /// <summary>The content of a file of this name, such as level.tmx.</summary>
        public byte[] Encode(string name)
        {
            using var lease = new Lease<Interop.Level>(this);
            var level = lease.Pointer;
            return Bytes((buffer, room, length) =>
            {
                fixed (byte* named = Utf8(name)) return Native.gridwise_level_encode(level, named, buffer, room, length);
            });
        }

        /// <summary>What its .txt holds.</summary>
        public string ToText() => Encoding.UTF8.GetString(Encode("level.txt"));

        /// <summary>Writes a file to the disk, with any picture that it needs beside it.</summary>
        public void Save(string path)
        {
            using var level = new Lease<Interop.Level>(this);
            fixed (byte* named = Utf8(path)) CheckAndWarn(Native.gridwise_level_save(level.Pointer, named));
        }

        protected override bool ReleaseHandle()
        {
            Native.gridwise_level_free((Interop.Level*)handle);
            return true;
        }
    }
}
