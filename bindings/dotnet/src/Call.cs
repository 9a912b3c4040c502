using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Veer;

/// <summary>
/// One call into the library: the objects that it holds, and the memory of its converted arguments. A thread has one
/// for each depth of callbacks, and uses them again.
/// </summary>
internal sealed unsafe class Call : IDisposable
{
    private const int BlockSize = 16 * 1024;

    [ThreadStatic] private static Call? t_outermost;
    [ThreadStatic] private static Call? t_current;

    private readonly Call? _outer;
    private readonly byte* _block = (byte*)Marshal.AllocHGlobal(BlockSize);
    private readonly List<IntPtr> _overflow = [];
    private Call? _inner;
    private World? _lentWorld;
    private int _used;

    private Call(Call? outer) => _outer = outer;

    ~Call() => Marshal.FreeHGlobal((IntPtr)_block);

    public delegate TRaw Converter<T, TRaw>(in T item, Call call);

    /// <summary>Within a callback, this is the call that has called back.</summary>
    public static Call Current => t_current!;

    public List<NativeObject> Held { get; } = [];

    /// <summary>The first world that is held. It gives the ids of entities.</summary>
    public World? World { get; private set; }

    /// <summary>The delegate among the arguments.</summary>
    public Delegate? Callback { get; set; }

    /// <summary>What a callback has thrown.</summary>
    public Exception? Failure { get; set; }

    /// <summary>The world that a game's functions get.</summary>
    public World LentWorld => _lentWorld ??= new World(this);

    /// <summary>A record's fields, gathered for <see cref="TakeFields"/>.</summary>
    public List<(string Key, Value Value)> Fields { get; } = [];

    public static Call Begin()
    {
        Call? outer = t_current;
        return t_current = outer is null ? t_outermost ??= new Call(null) : outer._inner ??= new Call(outer);
    }

    [SuppressMessage("Usage", "CA1816", Justification = "It ends one use; the block serves the next.")]
    public void Dispose()
    {
        foreach (NativeObject held in Held) held.Release();
        foreach (IntPtr memory in _overflow) Marshal.FreeHGlobal(memory);
        Held.Clear();
        _overflow.Clear();
        Fields.Clear();
        World = null;
        Callback = null;
        Failure = null;
        _used = 0;
        t_current = _outer;
    }

    public static uint Unsigned(int count, string place) =>
        count >= 0 ? (uint)count : throw new VeerException($"{place}: must not be negative, but is {count}");

    public ulong Hold(NativeObject? item)
    {
        if (item is null) return 0;
        ulong number = item.Acquire();
        Held.Add(item);
        World ??= item as World;
        Hold(item.ItsWorld);
        return number;
    }

    /// <summary>Throws what a callback threw, or else the library's error.</summary>
    public void Check(ErrorCode status)
    {
        Exception? ofCast = World?.TakeCastFailure();
        if ((Failure ?? ofCast) is Exception failure) ExceptionDispatchInfo.Throw(failure);
        VeerException.Check(status);
    }

    /// <summary>Never null, and not cleared.</summary>
    public T* Allocate<T>(int count) where T : unmanaged
    {
        long size = (((long)count * sizeof(T)) + 7) & ~7L;
        if (size > BlockSize - _used)
        {
            _overflow.Add(Marshal.AllocHGlobal((IntPtr)size));
            return (T*)_overflow[^1];
        }
        _used += (int)size;
        return (T*)(_block + _used - size);
    }

    public T* Copy<T>(T item) where T : unmanaged
    {
        T* copy = Allocate<T>(1);
        *copy = item;
        return copy;
    }

    public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        T* copy = Allocate<T>(items.Length);
        items.CopyTo(new Span<T>(copy, items.Length));
        return copy;
    }

    public TRaw* Copy<T, TRaw>(ReadOnlySpan<T> items, Converter<T, TRaw> convert) where TRaw : unmanaged
    {
        TRaw* copy = Allocate<TRaw>(items.Length);
        Span<T> source = items.Indexable();
        for (int index = 0; index < source.Length; ++index) copy[index] = convert(source[index], this);
        return copy;
    }

    public veer_value TakeFields()
    {
        veer_value record = new() { kind = ValueKind.Record, items = Allocate<veer_value>(Fields.Count) };
        foreach ((string key, Value value) in Fields)
        {
            record.items[record.items_count] = value.ToC(this);
            record.items[record.items_count++].key = Text(key, nameof(key));
        }
        Fields.Clear();
        return record;
    }

    /// <summary>UTF-8 with a zero byte behind it.</summary>
    public byte* Text(string? text, out nuint length)
    {
        length = 0;
        if (text is null) return null;
        int count = Encoding.UTF8.GetByteCount(text);
        byte* bytes = Allocate<byte>(count + 1);
        fixed (char* characters = text) Encoding.UTF8.GetBytes(characters, text.Length, bytes, count);
        bytes[count] = 0;
        length = (nuint)count;
        return bytes;
    }

    public byte* Text(string? text, string place) =>
        text is not null && text.Contains('\0')
            ? throw new VeerException($"{place}: must not hold the character U+0000")
            : Text(text, out _);

    public byte** Texts(ReadOnlySpan<string> texts, string place)
    {
        var copy = (byte**)Allocate<IntPtr>(texts.Length);
        for (int index = 0; index < texts.Length; ++index) copy[index] = Text(texts.Indexable()[index], place);
        return copy;
    }
}
