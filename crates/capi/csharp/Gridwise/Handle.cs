using System;
using System.Runtime.InteropServices;

namespace Gridwise
{
    /// <summary>An object of the native library. It is freed when it is disposed or collected.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected unsafe Handle(void* pointer) : base(IntPtr.Zero, true) => SetHandle((IntPtr)pointer);

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Keeps a handle, which may be null, from being freed during a call.</summary>
    internal readonly unsafe ref struct Lease<T> where T : unmanaged
    {
        private readonly Handle? handle;
        internal readonly T* Pointer;

        internal Lease(Handle? handle)
        {
            bool added = false;
            handle?.DangerousAddRef(ref added);
            this.handle = handle;
            Pointer = handle == null ? null : (T*)handle.DangerousGetHandle();
        }

        public void Dispose() => handle?.DangerousRelease();
    }
}
