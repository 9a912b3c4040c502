using System;
using System.Runtime.InteropServices;

namespace Veer;

/// <summary>
/// Owns an object of the native library. Dispose of it when you are done: the collector frees it too, but does not
/// know how much memory it holds.
/// </summary>
public abstract unsafe class NativeObject : IDisposable
{
    private Handle? _handle;

    // What it was made from. A world needs its registry's callbacks, and a rollback its world.
    private NativeObject[] _sources = [];

    private protected NativeObject() { }

    /// <summary>0 once it is disposed of.</summary>
    internal ulong Number { get; private protected set; }

    internal World? ItsWorld { get; private set; }

    /// <summary>Frees the object, or has the calls that are using it do so when they return.</summary>
    public void Dispose()
    {
        if (_handle is null) return;
        Number = 0;
        _handle.Dispose();
        GC.SuppressFinalize(this);
    }

    private protected void Adopt(ulong number, delegate*<ulong, ErrorCode> destroy, Call call)
    {
        _handle = new Handle(number, destroy);
        Number = number;
        _sources = call.Held.ToArray();
        ItsWorld = call.World;
    }

    /// <summary>Its number, which stays valid until <see cref="Release"/>.</summary>
    internal ulong Acquire()
    {
        ulong number = Number;
        if (number == 0) throw new ObjectDisposedException(GetType().Name);
        bool acquired = false;
        _handle?.DangerousAddRef(ref acquired);
        return number;
    }

    internal void Release()
    {
        _handle?.DangerousRelease();
        GC.KeepAlive(_sources);
    }

    // A number has 53 bits, so it does not fit the handle's own pointer everywhere.
    private sealed class Handle(ulong number, delegate*<ulong, ErrorCode> destroy) : SafeHandle(IntPtr.Zero, true)
    {
        public override bool IsInvalid => false;

        protected override bool ReleaseHandle() => destroy(number) == ErrorCode.Ok;
    }
}
