using System;
using System.Runtime.InteropServices;
using System.Text;
using Gridwise.Interop;

namespace Gridwise
{
    public enum ErrorKind
    {
        /// <summary>A file, an option or a cell is wrong.</summary>
        Input = Status.Input,
        TooLarge = Status.TooLarge,
        Io = Status.Io,
        /// <summary>It is proved that there is no answer.</summary>
        NoAnswer = Status.NoAnswer,
        /// <summary>A budget or a time limit ran out.</summary>
        GaveUp = Status.GaveUp,
        NullPointer = Status.NullPointer,
        /// <summary>The span has no room for the answer.</summary>
        ShortBuffer = Status.ShortBuffer,
        Bug = Status.Bug,
    }

    public sealed class GridwiseException : Exception
    {
        internal GridwiseException(ErrorKind kind, string message, int needed) : base(message)
        {
            Kind = kind;
            Needed = needed;
        }

        public ErrorKind Kind { get; }

        /// <summary>The length that a short span would have needed.</summary>
        public int Needed { get; }
    }

    public static unsafe class Library
    {
        /// <summary>Hears that a request may not mean what its author thinks.</summary>
        public static event Action<string>? Warning;

        public static string Version => Marshal.PtrToStringUTF8((IntPtr)Native.gridwise_version());

        private static string Message => Marshal.PtrToStringUTF8((IntPtr)Native.gridwise_last_message());

        internal static void Check(Status status, nuint needed = 0)
        {
            if (status != Status.Ok) throw new GridwiseException((ErrorKind)status, Message, (int)needed);
        }

        /// <summary>For a call that takes options, which may leave warnings.</summary>
        internal static void CheckAndWarn(Status status)
        {
            Check(status);
            foreach (string line in Message.Split('\n', StringSplitOptions.RemoveEmptyEntries))
            {
                Warning?.Invoke(line);
            }
        }

        internal delegate Status Writer(byte* buffer, nuint capacity, nuint* count);

        /// <summary>Asks for the length, and then for the bytes.</summary>
        internal static byte[] Bytes(Writer write)
        {
            nuint count;
            Status status = write(null, 0, &count);
            if (status != Status.ShortBuffer) Check(status);
            var bytes = new byte[count];
            fixed (byte* buffer = bytes) Check(write(buffer, count, &count));
            return bytes;
        }

        /// <summary>Text as the native library takes it. Null stays null.</summary>
        internal static byte[]? Utf8(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("the text holds a zero character");
            return Encoding.UTF8.GetBytes(text + '\0');
        }
    }
}
