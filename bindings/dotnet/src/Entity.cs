using System;
using System.Numerics;

namespace Veer;

/// <summary>An entity or prefab of one world. It goes stale when that is destroyed.</summary>
public readonly record struct Entity
{
    /// <summary>From its number in the C interface.</summary>
    public Entity(ulong number) => Number = number;

    internal Entity(uint slot, uint generation) : this(((ulong)generation << 32) | slot) { }

    /// <summary>Its number in the C interface.</summary>
    public ulong Number { get; }

    /// <summary>What a search gives that finds nothing.</summary>
    public static Entity None => default;

    /// <summary>Whether it is <see cref="None"/>.</summary>
    public bool IsNone => Number == 0;

    /// <summary>Its index in the world's columns.</summary>
    public int Slot => (int)Number;

    /// <summary>Its slot and generation.</summary>
    public override string ToString() => IsNone ? "no entity" : $"entity {Slot}.{Number >> 32}";
}

/// <summary>An entity's id in an event, or none. It takes no string until you ask for one.</summary>
public readonly record struct Id
{
    internal Id(Value text) => Text = text;

    /// <summary>Whether it names nobody.</summary>
    public bool IsNone => Text.IsNull;

    internal Value Text { get; }

    /// <summary>For comparing, as in <c>hit.TargetId == "Boss"</c>.</summary>
    public static implicit operator Id(string? id) => new(id);

    /// <summary>The id, or "" for none.</summary>
    public override string ToString() => IsNone ? "" : Text.AsText();
}

/// <summary>
/// What a field refers to: an entity, by handle or by id, or a point if the field allows that. The default is nothing.
/// </summary>
public readonly record struct Target
{
    private readonly Value _value;

    internal Target(Value value) => _value = value;

    /// <summary>Whether it refers to nothing.</summary>
    public bool IsNone => _value.IsNull;

    /// <summary>The id, if it is one. A world gives entities back by their ids.</summary>
    public Id Id => _value.Kind == ValueKind.Text ? new Id(_value) : default;

    /// <summary>The point, if it is one.</summary>
    public Vec3? Point => _value.Kind == ValueKind.List ? _value.AsVector() : null;

    /// <summary>An entity of the world that takes this.</summary>
    public static implicit operator Target(Entity entity) => new((Value)entity);

    /// <summary>Whichever entity bears the id.</summary>
    public static implicit operator Target(string? id) => new((Value)id);

    /// <summary>Whichever entity bears the id.</summary>
    public static implicit operator Target(Id id) => new(id.Text);

    /// <summary>A point.</summary>
    public static implicit operator Target(Vec3 point) => new((Value)point);

    /// <summary>A point.</summary>
    public static implicit operator Target(Vector3 point) => (Vec3)point;

    /// <summary>The point <c>(x, y, z)</c>.</summary>
    public static implicit operator Target((double X, double Y, double Z) point) => (Vec3)point;

    /// <summary>The point <c>(x, y, 0)</c>.</summary>
    public static implicit operator Target((double X, double Y) point) => (Vec3)point;

    /// <summary>As a scene writes it.</summary>
    public static implicit operator Value(Target target) => target._value;

    /// <summary>As JSON.</summary>
    public override string ToString() => _value.ToString();
}

public readonly partial record struct Figure
{
    /// <summary>The entity that it shows.</summary>
    public Entity Entity => new(Slot, Generation);
}
