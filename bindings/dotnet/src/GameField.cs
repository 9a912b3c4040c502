using System;

namespace Veer;

/// <summary>
/// Describes a field of a game's struct; it is optional. A field is a float, double, int, bool, enum numbered from 0,
/// System.Numerics.Vector3, <see cref="StoredName"/>, <see cref="StoredEntity"/> or <see cref="StoredTarget"/>.
/// </summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class GameFieldAttribute : Attribute
{
    /// <summary>A line for the schema and for tuning panels.</summary>
    public string? Help { get; set; }

    /// <summary>Such as "m/s".</summary>
    public string? Unit { get; set; }

    /// <summary>The least that it may be. NaN, the default, stands for -1e9.</summary>
    public double Lowest { get; set; } = double.NaN;

    /// <summary>The most that it may be. NaN, the default, stands for 1e9.</summary>
    public double Highest { get; set; } = double.NaN;

    /// <summary>A scene or command must give it.</summary>
    public bool IsRequired { get; set; }

    /// <summary>The game's functions write it in place; scenes and edits do not.</summary>
    public bool IsState { get; set; }

    /// <summary>Where debug drawing shows it as a circle.</summary>
    public Around RadiusAround { get; set; }
}

/// <summary>Room in a game's struct for text such as a tag. Get and set the field by its name.</summary>
public unsafe struct StoredName
{
    private fixed uint _opaque[3];
}

/// <summary>Room in a game's struct for an entity's id. Get and set the field by its name.</summary>
public unsafe struct StoredEntity
{
    private fixed uint _opaque[3];
}

/// <summary>Room in a game's struct for an entity's id or a point. Get and set the field by its name.</summary>
public unsafe struct StoredTarget
{
    private fixed uint _opaque[7];
}
