using System;

namespace Veer;

public readonly unsafe partial struct Value
{
    private const int Deepest = 64;

    /// <summary>A copy of what the library lends, in the arrays of <paramref name="old"/> where they fit.</summary>
    internal Value(in veer_value raw, in Value old) => this = raw.kind switch
    {
        ValueKind.Boolean => raw.boolean != 0,
        ValueKind.Number => raw.number,
        ValueKind.Text => TextOf(Lent.Bytes(raw.text)),
        ValueKind.List or ValueKind.Record => ItemsOf(raw, old._object as (string, Value)[]),
        _ => default(Value),
    };

    internal veer_value ToC(Call call, int depth = 0)
    {
        veer_value raw = default;
        raw.kind = Kind;
        if (_form == Form.Boolean) raw.boolean = (int)_words.A;
        if (_form == Form.Number) raw.number = AsNumber();
        if (raw.kind == ValueKind.Text) raw.text = TextToC(call);
        if (Count == 0) return raw;
        if (depth > Deepest) throw new VeerException($"value: nests more than {Deepest} deep", ErrorCode.LimitExceeded);
        raw.items = call.Allocate<veer_value>(_count);
        raw.items_count = (nuint)_count;
        for (int index = 0; index < _count; ++index)
        {
            raw.items[index] = this[index].ToC(call, depth + 1);
            if (raw.kind == ValueKind.Record) raw.items[index].key = call.Text(KeyAt(index), "key");
        }
        return raw;
    }

    internal byte* TextToC(Call call)
    {
        if (_form == Form.Entity) return IdToC(new Entity((ulong)_words.A), call);
        Words words = _words;
        return _form == Form.ShortText
            ? Terminated(BytesOf(ref words)[.._count], call)
            : call.Text((string?)_object, "text");
    }

    private static byte* IdToC(Entity entity, Call call)
    {
        if (call.World is null) return call.Text(entity.ToString(), "entity");
        byte* id;
        VeerException.Check(Native.veer_world_id(call.World.Number, entity.Number, &id));
        return Terminated(Lent.Bytes(id), call);
    }

    private static byte* Terminated(ReadOnlySpan<byte> text, Call call)
    {
        byte* copy = call.Allocate<byte>(text.Length + 1);
        text.CopyTo(new Span<byte>(copy, text.Length));
        copy[text.Length] = 0;
        return copy;
    }

    private static Value TextOf(ReadOnlySpan<byte> text)
    {
        if (text.Length > Words.Size) return Lent.Text(text);
        Words words = default;
        text.CopyTo(BytesOf(ref words));
        return new Value(Form.ShortText, words, text.Length);
    }

    private static Value ItemsOf(in veer_value raw, (string, Value)[]? old)
    {
        veer_value* items = raw.items;
        bool isList = raw.kind == ValueKind.List, isVector = raw.items_count == 3;
        for (int index = 0; isVector && index < 3; ++index)
        {
            isVector = items[index].kind == ValueKind.Number
                && (isList || Lent.Text(items[index].key) == s_axes[index]);
        }
        if (isVector)
        {
            Words words = Words.Of(items[0].number, items[1].number, items[2].number);
            return new Value(isList ? Form.Vector : Form.NamedVector, words, 3);
        }
        ArraySegment<(string, Value)> copy = Lent.Copy<veer_value, (string, Value)>(items, raw.items_count, old ?? [],
            static (in veer_value item, in (string, Value) was) => (Lent.Text(item.key), new Value(item, was.Item2)));
        return new Value(isList ? Form.List : Form.Record, default, copy.Count, copy.Array);
    }

    /// <summary>Lets go of the items' own arrays, so that copies of the items outlive a reuse of this.</summary>
    internal void ReleaseItems() => (_object as (string, Value)[]).AsSpan().Clear();
}
