using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Veer;

/// <summary>A point or direction, in double precision. The tuple <c>(x, y)</c> has a z of 0.</summary>
/// <param name="X">Along x.</param>
/// <param name="Y">Along y, which is up in the spaces XZ and XYZ.</param>
/// <param name="Z">Along z.</param>
public record struct Vec3(double X, double Y, double Z = 0)
{
    /// <summary>From <c>(x, y, z)</c>.</summary>
    public static implicit operator Vec3((double X, double Y, double Z) v) => new(v.X, v.Y, v.Z);

    /// <summary>From <c>(x, y)</c>.</summary>
    public static implicit operator Vec3((double X, double Y) v) => new(v.X, v.Y);

    /// <summary>Loses nothing.</summary>
    public static implicit operator Vec3(Vector3 v) => new(v.X, v.Y, v.Z);

    /// <summary>Rounds to single precision, in which a world computes.</summary>
    public static explicit operator Vector3(Vec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 v) => new(-v.X, -v.Y, -v.Z);

    /// <summary>The multiple.</summary>
    public static Vec3 operator *(Vec3 v, double factor) => new(v.X * factor, v.Y * factor, v.Z * factor);

    /// <summary>As "(x, y, z)", in any culture.</summary>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

/// <summary>A point or direction of a call that knows only the plane.</summary>
/// <param name="X">Along the first axis.</param>
/// <param name="Y">Along the second.</param>
public record struct Vec2(double X, double Y)
{
    /// <summary>From <c>(x, y)</c>.</summary>
    public static implicit operator Vec2((double X, double Y) v) => new(v.X, v.Y);

    /// <summary>Loses nothing.</summary>
    public static implicit operator Vec2(Vector2 v) => new(v.X, v.Y);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Vector2(Vec2 v) => new((float)v.X, (float)v.Y);

    /// <summary>The same point in a world of the space XY.</summary>
    public readonly Vec3 InXY(double z = 0) => new(X, Y, z);

    /// <summary>The same point in a world of the space XZ.</summary>
    public readonly Vec3 InXZ(double y = 0) => new(X, y, Y);

    /// <summary>As "(x, y)", in any culture.</summary>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
}

/// <summary>Helps with the arrays of batch calls.</summary>
public static class Batch
{
    /// <summary>
    /// The same memory as floats. <typeparamref name="T"/> is a struct of floats, such as any engine's vector.
    /// </summary>
    public static Span<float> AsFloats<T>(this T[] vectors) where T : unmanaged =>
        MemoryMarshal.Cast<T, float>(vectors);

    // Rounded up: the last vector needs no padding, and the library refuses one that is cut short.
    internal static int AgentsIn(int floats, int stride, Space space)
    {
        int step = stride > 0 ? stride : space == Space.XY ? 2 : 3;
        return (int)((floats + (long)step - 1) / step);
    }
}
