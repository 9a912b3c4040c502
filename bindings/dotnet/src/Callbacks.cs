using System;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using System.Threading;

namespace Veer;

/// <summary>The host's cast: the nearest hit, or null if the way is clear.</summary>
/// <param name="cast">What to sweep.</param>
/// <param name="caster">Whose own body to ignore. Outside a world it is <see cref="Entity.None"/>.</param>
public delegate Hit? CastCallback(Cast cast, Entity caster);

/// <summary>Gives a uniform number from 0 to 1.</summary>
public delegate double RandomCallback();

/// <summary>IL2CPP and Mono's AOT compiler know this by its name, and make an entry point for the method.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>
/// A delegate that the library keeps. Its handle is weak and its world or registry holds it, so a delegate that refers
/// to its own world does not keep that alive.
/// </summary>
internal sealed unsafe class KeptCallback : CriticalFinalizerObject
{
    /// <summary>What a cast has thrown, on any thread.</summary>
    public Exception? Failure;

    private GCHandle _handle;

    public KeptCallback(Delegate function)
    {
        Function = function;
        _handle = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
    }

    ~KeptCallback() => _handle.Free();

    public Delegate Function { get; }

    public void* Context => (void*)GCHandle.ToIntPtr(_handle);

    public static KeptCallback At(void* context) => (KeptCallback)GCHandle.FromIntPtr((IntPtr)context).Target!;
}

/// <summary>
/// All that the library calls. These are static methods, as IL2CPP needs, and let no exception through. A null context
/// stands for the delegate of the current call.
/// </summary>
internal static unsafe class Callbacks
{
    // The pointers are valid while the delegates live.
    private static readonly RawCast s_cast = OnCast;
    private static readonly RawRandom s_random = OnRandom;
    private static readonly RawSystem s_system = OnSystem;
    private static readonly RawCommand s_command = OnCommand;
    private static readonly RawBehavior s_behavior = OnBehavior;

    public static readonly IntPtr CastCallbackPointer = Marshal.GetFunctionPointerForDelegate(s_cast);
    public static readonly IntPtr RandomCallbackPointer = Marshal.GetFunctionPointerForDelegate(s_random);
    public static readonly IntPtr SystemPointer = Marshal.GetFunctionPointerForDelegate(s_system);
    public static readonly IntPtr CommandPointer = Marshal.GetFunctionPointerForDelegate(s_command);
    public static readonly IntPtr BehaviorPointer = Marshal.GetFunctionPointerForDelegate(s_behavior);

    /// <summary>A game's system, command or behavior, with what the library passes after the world.</summary>
    public delegate ErrorCode GameFunction(World world, void* items, nuint count);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int RawCast(void* context, veer_cast* cast, ulong caster, veer_hit* hit);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate double RawRandom(void* context);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate ErrorCode RawSystem(void* context, ulong world);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate ErrorCode RawCommand(void* context, ulong world, void* fields);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate ErrorCode RawBehavior(void* context, ulong world, void* agents, nuint count);

    [MonoPInvokeCallback(typeof(RawCast))]
    private static int OnCast(void* context, veer_cast* cast, ulong caster, veer_hit* hit)
    {
        KeptCallback? kept = context == null ? null : KeptCallback.At(context);
        try
        {
            var function = (CastCallback)(kept?.Function ?? Call.Current.Callback!);
            if (function(new Cast(*cast, default), new Entity(caster)) is not Hit found) return 0;
            using Call call = Call.Begin();
            *hit = found.ToC(call);
            return 1;
        }
        catch (Exception failure)
        {
            if (kept is null) Call.Current.Failure ??= failure;
            else Interlocked.CompareExchange(ref kept.Failure, failure, null);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(RawRandom))]
    private static double OnRandom(void* context)
    {
        try
        {
            return ((RandomCallback)Call.Current.Callback!)();
        }
        catch (Exception failure)
        {
            Call.Current.Failure ??= failure;
            return double.NaN;
        }
    }

    [MonoPInvokeCallback(typeof(RawSystem))]
    private static ErrorCode OnSystem(void* context, ulong world) => Run(context, world, null, 0);

    [MonoPInvokeCallback(typeof(RawCommand))]
    private static ErrorCode OnCommand(void* context, ulong world, void* fields) => Run(context, world, fields, 1);

    [MonoPInvokeCallback(typeof(RawBehavior))]
    private static ErrorCode OnBehavior(void* context, ulong world, void* agents, nuint count) =>
        Run(context, world, agents, count);

    private static ErrorCode Run(void* context, ulong world, void* items, nuint count)
    {
        Call call = Call.Current;
        try
        {
            return ((GameFunction)KeptCallback.At(context).Function)(call.LentWorld.Lend(world), items, count);
        }
        catch (Exception failure)
        {
            call.Failure ??= failure;
            return ErrorCode.CallbackFailed;
        }
        finally
        {
            call.LentWorld.Lend(0);
        }
    }
}
