using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Reflection;

namespace Veer;

/// <summary>
/// The fields of a game's struct. The library lays a row out as C does, and so does a sequential struct.
/// </summary>
internal sealed unsafe class Layout
{
    private static readonly Dictionary<Type, (Storage Storage, int Size, int Alignment)> s_storages = new()
    {
        [typeof(float)] = (Storage.Float, 4, 4),
        [typeof(double)] = (Storage.Double, 8, 8),
        [typeof(int)] = (Storage.Integer, 4, 4),
        [typeof(bool)] = (Storage.Boolean, 1, 1),
        [typeof(Enum)] = (Storage.Choice, 4, 4),
        [typeof(Vector3)] = (Storage.Vector, 12, 4),
        [typeof(StoredName)] = (Storage.Name, 12, 4),
        [typeof(StoredEntity)] = (Storage.Entity, 12, 4),
        [typeof(StoredTarget)] = (Storage.Target, 28, 4),
    };

    private readonly List<(Field Field, int Offset, string[] Choices)> _places = [];

    private Layout(Type type, int size)
    {
        Name = type.Name;
        int end = 0, widest = 1;
        var members = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
        foreach (var member in members.OrderBy(member => member.MetadataToken))
        {
            // A property's own field is called "<Name>k__BackingField".
            string name = CamelCase(member.Name.TrimStart('<', '_').Split('>')[0]);
            if (!s_storages.TryGetValue(member.FieldType.IsEnum ? typeof(Enum) : member.FieldType, out var stored))
            {
                throw new VeerException(
                    $"{Name}.{name}: a game's field cannot be a {member.FieldType.Name}; see GameFieldAttribute");
            }
            string[] choices = member.FieldType.IsEnum ? ChoicesOf(member.FieldType) : [];
            Field field = Described(member.GetCustomAttribute<GameFieldAttribute>() ?? new GameFieldAttribute());
            int offset = RoundUp(end, stored.Alignment);
            _places.Add((field with { Name = name, Type = stored.Storage, Choices = choices }, offset, choices));
            (end, widest) = (offset + stored.Size, Math.Max(widest, stored.Alignment));
        }
        if (!type.IsLayoutSequential || Math.Max(1, RoundUp(end, widest)) != size)
        {
            throw new VeerException($"{Name}: must have the default layout of a struct");
        }
    }

    public string Name { get; }

    public static Layout Of<T>() where T : unmanaged => Cache<T>.Layout ??= new Layout(typeof(T), sizeof(T));

    public RecordTable Table(void* defaults)
    {
        var fields = new Field[_places.Count];
        for (int index = 0; index < fields.Length; ++index)
        {
            fields[index] = _places[index].Field with { DefaultValue = ValueAt(index, defaults) };
        }
        return new RecordTable { Name = Name, Fields = fields };
    }

    /// <summary>Adds the fields that an edit can set.</summary>
    public void Write(void* row, List<(string, Value)> fields)
    {
        for (int index = 0; index < _places.Count; ++index)
        {
            Value value = ValueAt(index, row);
            if (!value.IsNull && !_places[index].Field.IsState) fields.Add((_places[index].Field.Name, value));
        }
    }

    /// <summary>Throws unless a world's rows are this struct.</summary>
    public void Check(veer_field_place* places, nuint count)
    {
        bool matches = count == (nuint)_places.Count;
        for (int index = 0; matches && index < _places.Count; ++index)
        {
            (Field field, int offset, _) = _places[index];
            veer_field_place place = places[index];
            matches = place.type == field.Type && place.offset == (nuint)offset && Lent.Text(place.name) == field.Name;
        }
        if (!matches)
        {
            throw new VeerException($"{Name}: the struct has other fields than the world's component of that name");
        }
    }

    private static int RoundUp(int offset, int alignment) => (offset + alignment - 1) / alignment * alignment;

    private static string CamelCase(string name) =>
        name.Length == 0 ? name : char.ToLowerInvariant(name[0]) + name[1..];

    private static string[] ChoicesOf(Type type)
    {
        string[] names = Enum.GetNames(type);
        bool isNumbered = Enum.GetUnderlyingType(type) == typeof(int)
            && Enumerable.Range(0, names.Length).All(number => Enum.IsDefined(type, number));
        return isNumbered
            ? Array.ConvertAll(names, CamelCase)
            : throw new VeerException($"{type.Name}: must be an enum of int, numbered from 0");
    }

    private static Field Described(GameFieldAttribute about) => new()
    {
        Help = about.Help,
        Unit = about.Unit,
        Lowest = double.IsNaN(about.Lowest) ? null : about.Lowest,
        Highest = double.IsNaN(about.Highest) ? null : about.Highest,
        IsRequired = about.IsRequired,
        IsState = about.IsState,
        RadiusAround = about.RadiusAround,
    };

    /// <summary>Null for a name, an entity or a target, whose bytes only the library can read.</summary>
    private Value ValueAt(int index, void* row)
    {
        byte* at = (byte*)row + _places[index].Offset;
        return _places[index].Field.Type switch
        {
            Storage.Float => *(float*)at,
            Storage.Double => *(double*)at,
            Storage.Integer => *(int*)at,
            Storage.Boolean => *at != 0,
            Storage.Choice => Records.Choice(_places[index].Choices, *(int*)at),
            Storage.Vector => *(Vector3*)at,
            _ => default(Value),
        };
    }

    private static class Cache<T>
    {
        public static Layout? Layout;
    }
}
