using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Veer;

/// <summary>
/// Plain data, like JSON's: a field, component, command or event as a scene writes it. The default is null. Only lists
/// and records take memory of their own, and a vector takes none.
/// </summary>
public readonly partial struct Value : IEquatable<Value>
{
    private static readonly string[] s_axes = ["x", "y", "z"];

    private readonly Form _form;
    private readonly int _count; // Of items, or of a short text's bytes.
    private readonly Words _words;
    private readonly object? _object; // A string, or an array of items that may be longer than _count.

    private Value(Form form, Words words = default, int count = 0, object? data = null) =>
        (_form, _words, _count, _object) = (form, words, count, data);

    // A named vector is the record {x, y, z}, which is how events give vectors.
    private enum Form { Null, Boolean, Number, Text, ShortText, Entity, Vector, NamedVector, List, Record }

    /// <summary>What it holds. A vector is a list, and an entity stands for the text of its id.</summary>
    public ValueKind Kind => _form switch
    {
        Form.Null => ValueKind.Null,
        Form.Boolean => ValueKind.Boolean,
        Form.Number => ValueKind.Number,
        Form.Text or Form.ShortText or Form.Entity => ValueKind.Text,
        Form.Vector or Form.List => ValueKind.List,
        _ => ValueKind.Record,
    };

    /// <summary>Whether it holds nothing.</summary>
    public bool IsNull => _form == Form.Null;

    /// <summary>The number of a list's items or a record's fields; otherwise 0.</summary>
    public int Count => _form >= Form.Vector ? _count : 0;

    private (string Key, Value Value)[] Items => ((string, Value)[])_object!;

    /// <summary>An item of a list, or a field of a record.</summary>
    public Value this[int index] =>
        (uint)index >= (uint)Count ? throw new ArgumentOutOfRangeException(nameof(index))
        : _form >= Form.List ? Items[index].Value
        : BitConverter.Int64BitsToDouble(index == 0 ? _words.A : index == 1 ? _words.B : _words.C);

    /// <summary>A field of a record. One that is not there is null.</summary>
    public Value this[string key] => IndexOf(key) is int index and >= 0 ? this[index] : default;

    /// <summary>A boolean.</summary>
    public static implicit operator Value(bool boolean) => new(Form.Boolean, new Words(boolean ? 1 : 0));

    /// <summary>A number.</summary>
    public static implicit operator Value(double number) => new(Form.Number, Words.Of(number));

    /// <summary>Text, or null.</summary>
    public static implicit operator Value(string? text) => text is null ? default : new(Form.Text, data: text);

    /// <summary>The id, or null.</summary>
    public static implicit operator Value(Id id) => id.Text;

    /// <summary>The entity's id, which the world that takes this looks up. <see cref="Entity.None"/> is null.</summary>
    public static implicit operator Value(Entity entity) =>
        entity.IsNone ? default : new(Form.Entity, new Words((long)entity.Number));

    /// <summary>A list of three numbers.</summary>
    public static implicit operator Value(Vec3 vector) => new(Form.Vector, Words.Of(vector.X, vector.Y, vector.Z), 3);

    /// <summary>A list of three numbers.</summary>
    public static implicit operator Value(Vector3 vector) => (Vec3)vector;

    /// <summary>Whether both hold the same.</summary>
    public static bool operator ==(Value left, Value right) => left.Equals(right);

    /// <summary>Whether they differ.</summary>
    public static bool operator !=(Value left, Value right) => !left.Equals(right);

    /// <summary>A list.</summary>
    public static Value List(params Value[] items) =>
        new(Form.List, count: items.Length, data: Array.ConvertAll(items, static item => ("", item)));

    /// <summary>A record. It keeps the array, so one that you fill again each frame makes no garbage.</summary>
    public static Value Record(params (string Key, Value Value)[] fields) =>
        new(Form.Record, count: fields.Length, data: fields);

    /// <summary>The name of a record's field.</summary>
    public string KeyAt(int index) =>
        Kind != ValueKind.Record ? throw IsNo("a record")
        : (uint)index >= (uint)_count ? throw new ArgumentOutOfRangeException(nameof(index))
        : _form == Form.Record ? Items[index].Key : s_axes[index];

    /// <summary>The boolean. Like the other <c>As</c> methods, it throws if the value is of another kind.</summary>
    public bool AsBoolean() => _form == Form.Boolean ? _words.A != 0 : throw IsNo("a boolean");

    /// <summary>The number.</summary>
    public double AsNumber() =>
        _form == Form.Number ? BitConverter.Int64BitsToDouble(_words.A) : throw IsNo("a number");

    /// <summary>The list of three numbers, or the record of x, y and z.</summary>
    public Vec3 AsVector() =>
        Count != 3 ? throw IsNo("a vector")
        : Kind == ValueKind.List ? new Vec3(this[0].AsNumber(), this[1].AsNumber(), this[2].AsNumber())
        : new Vec3(this["x"].AsNumber(), this["y"].AsNumber(), this["z"].AsNumber());

    /// <summary>The text as an entity's id, without a new string. Null is no id.</summary>
    public Id AsId() => IsNull || Kind == ValueKind.Text ? new Id(this) : throw IsNo("an id");

    /// <summary>The text.</summary>
    public string AsText()
    {
        Words words = _words;
        return _form == Form.ShortText
            ? Lent.Text(BytesOf(ref words)[.._count])
            : _object as string ?? throw IsNo("text");
    }

    /// <summary>Whether both hold the same. A record's fields may come in any order.</summary>
    public bool Equals(Value other)
    {
        if (Kind != other.Kind || Count != other.Count) return false;
        if (_form == Form.Number) return AsNumber().Equals(other.AsNumber());
        if (Kind == ValueKind.Text && _form != Form.Entity && other._form != Form.Entity)
        {
            return Characters(stackalloc char[Words.Size]).SequenceEqual(other.Characters(stackalloc char[Words.Size]));
        }
        for (int index = 0; index < Count; ++index)
        {
            int place = Kind == ValueKind.Record ? other.IndexOf(KeyAt(index)) : index;
            if (place < 0 || this[index] != other[place]) return false;
        }
        return _form >= Form.Vector || (_form == other._form && _words == other._words);
    }

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Value other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => _form switch
    {
        Form.Number => AsNumber().GetHashCode(),
        Form.Text or Form.ShortText => Lent.HashOf(Characters(stackalloc char[Words.Size])),
        _ => HashCode.Combine(Kind, Count),
    };

    /// <summary>As JSON.</summary>
    public override string ToString() => Library.ToJson(this);

    private static Span<byte> BytesOf(ref Words words) => MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref words, 1));

    private int IndexOf(string key)
    {
        for (int index = 0; Kind == ValueKind.Record && index < _count; ++index)
        {
            if (KeyAt(index) == key) return index;
        }
        return -1;
    }

    private ReadOnlySpan<char> Characters(Span<char> room)
    {
        Words words = _words;
        return _object is string text
            ? text
            : room[..System.Text.Encoding.UTF8.GetChars(BytesOf(ref words)[.._count], room)];
    }

    private InvalidCastException IsNo(string kind) => new($"The value {this} is not {kind}.");

    /// <summary>Room for a number, a vector or a short text.</summary>
    private record struct Words(long A, long B = 0, long C = 0)
    {
        public const int Size = 24;

        public static Words Of(double a, double b = 0, double c = 0) =>
            new(BitConverter.DoubleToInt64Bits(a), BitConverter.DoubleToInt64Bits(b),
                BitConverter.DoubleToInt64Bits(c));
    }
}
