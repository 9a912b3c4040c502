using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Veer;

/// <summary>Copies what the library lends, so that no result can dangle.</summary>
internal static unsafe class Lent
{
    private const int LongestKnownText = 128;
    private const int MostKnownTexts = 4096;

    // The names of events, fields and entities come again and again.
    [ThreadStatic] private static Dictionary<int, string>? t_knownTexts;

    public delegate T Converter<TRaw, T>(in TRaw item, in T old);

    /// <summary>For reading only. Mono 6 lacks the indexer of a ReadOnlySpan.</summary>
    public static Span<T> Indexable<T>(this ReadOnlySpan<T> span) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

    public static int Count(nuint count) => count > int.MaxValue ? int.MaxValue : (int)count;

    public static ReadOnlySpan<byte> Bytes(byte* text)
    {
        int length = 0;
        while (text != null && text[length] != 0) ++length;
        return new ReadOnlySpan<byte>(text, length);
    }

    public static string Text(byte* text) => Text(Bytes(text));

    public static string Text(byte* text, nuint length) => Text(new ReadOnlySpan<byte>(text, checked((int)length)));

    public static string Text(ReadOnlySpan<byte> bytes)
    {
        if (bytes.IsEmpty) return "";
        if (bytes.Length > LongestKnownText) return Encoding.UTF8.GetString(bytes);
        Span<char> characters = stackalloc char[LongestKnownText];
        characters = characters[..Encoding.UTF8.GetChars(bytes, characters)];
        int hash = HashOf(characters);

        Dictionary<int, string> known = t_knownTexts ??= [];
        if (known.TryGetValue(hash, out string? text) && characters.SequenceEqual(text.AsSpan())) return text;
        if (known.Count == MostKnownTexts) known.Clear();
        return known[hash] = characters.ToString();
    }

    public static int HashOf(ReadOnlySpan<char> text)
    {
        int hash = 0;
        foreach (char character in text.Indexable()) hash = (hash * 16777619) ^ character;
        return hash;
    }

    /// <summary>
    /// The array of <paramref name="old"/>, or a larger one with its items, whose own arrays serve again.
    /// </summary>
    public static ArraySegment<T> Room<T>(nuint count, ArraySegment<T> old)
    {
        int length = checked((int)count);
        T[] array = old.Array ?? [];
        int offset = old.Offset;
        if (array.Length - offset < length)
        {
            var larger = new T[Math.Max(length, 2 * old.Count)];
            Array.Copy(array, offset, larger, 0, array.Length - offset);
            (array, offset) = (larger, 0);
        }
        return new ArraySegment<T>(array, offset, length);
    }

    public static ArraySegment<T> Copy<T>(T* items, nuint count, ArraySegment<T> old) where T : unmanaged
    {
        ArraySegment<T> copy = Room(count, old);
        new ReadOnlySpan<T>(items, copy.Count).CopyTo(copy);
        return copy;
    }

    public static ArraySegment<T> Copy<TRaw, T>(
        TRaw* items, nuint count, ArraySegment<T> old, Converter<TRaw, T> convert) where TRaw : unmanaged
    {
        ArraySegment<T> copy = Room(count, old);
        Span<T> places = copy;
        for (int index = 0; index < places.Length; ++index) places[index] = convert(items[index], places[index]);
        return copy;
    }

    public static ArraySegment<string> Texts(byte** texts, nuint count, ArraySegment<string> old) =>
        Copy((IntPtr*)texts, count, old, static (in IntPtr text, in string _) => Text((byte*)text));
}
