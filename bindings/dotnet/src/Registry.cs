using System;
using System.Collections.Generic;
using System.Numerics;

namespace Veer;

/// <summary>
/// The velocity that an agent desires, or null if it has nothing to react to. It cannot edit entities.
/// </summary>
public delegate Vector3? Behavior<TFields>(World world, in SteeredAgent agent, in TFields fields);

/// <summary>The same, with a state that each agent has to itself.</summary>
public delegate Vector3? Behavior<TFields, TState>(
    World world, in SteeredAgent agent, in TFields fields, ref TState state);

/// <summary>
/// An agent as its behavior sees it, where the last tick left it. In a plane the third coordinates are 0.
/// </summary>
public readonly struct SteeredAgent
{
    private readonly veer_steered_agent _raw;

    internal SteeredAgent(in veer_steered_agent raw) => _raw = raw;

    /// <summary>Who it is.</summary>
    public Entity Entity => new(_raw.entity);

    /// <summary>Where it is.</summary>
    public Vector3 Position => _raw.position;

    /// <summary>How it moves.</summary>
    public Vector3 Velocity => _raw.velocity;

    /// <summary>That of its Agent.</summary>
    public float MaxSpeed => _raw.max_speed;

    /// <summary>That of its Agent.</summary>
    public float MaxAcceleration => _raw.max_acceleration;

    /// <summary>Where the behavior's first entity or target field leads, if anywhere.</summary>
    public Vector3? Target => _raw.has_target != 0 ? _raw.target : null;

    /// <summary>How that target moves.</summary>
    public Vector3 TargetVelocity => _raw.target_velocity;
}

// A game's function is lent a world of its own until it returns; the one that is being stepped is busy meanwhile.
public sealed unsafe partial class Registry
{
    [ThreadStatic] private static Value t_lastCommand;

    private readonly List<KeptCallback> _functions = [];

    /// <summary>
    /// Adds a struct as a component of the same name, with its fields in camelCase. See
    /// <see cref="GameFieldAttribute"/>.
    /// </summary>
    /// <param name="defaults">What a field has that a scene leaves out.</param>
    /// <param name="needs">A component that is added with this one, such as "Agent".</param>
    public void AddComponent<T>(T defaults = default, string? needs = null) where T : unmanaged =>
        AddComponent(Layout.Of<T>().Table(&defaults), needs);

    /// <summary>Adds a struct as a behavior, which also gets the fields enabled, weight and priority.</summary>
    public void AddBehavior<TFields>(TFields defaults, Behavior<TFields> steer) where TFields : unmanaged
    {
        Require(steer);
        AddBehavior(Layout.Of<TFields>().Table(&defaults), [],
            (World world, in SteeredAgent agent, in TFields fields, ref byte _) => steer(world, agent, fields));
    }

    /// <summary>The same, with a state for each agent, which starts as zeros.</summary>
    public void AddBehavior<TFields, TState>(TFields defaults, Behavior<TFields, TState> steer)
        where TFields : unmanaged where TState : unmanaged
    {
        Require(steer);
        TState zeros = default;
        AddBehavior(Layout.Of<TFields>().Table(&defaults), Layout.Of<TState>().Table(&zeros).Fields.Span, steer);
    }

    /// <summary>
    /// Adds a command. Its fields are valid until <paramref name="apply"/> returns. If that throws a
    /// <see cref="VeerException"/>, the step goes on with a warning, so check before you change anything. Any other
    /// exception fails the step.
    /// </summary>
    public void AddCommand(in RecordTable command, Action<World, Value> apply)
    {
        Require(apply);
        using Call call = Call.Begin();
        veer_record_table table = command.ToC(call);
        void* context = Keep((world, fields, _) => Apply(apply, world, (veer_value*)fields));
        call.Check(Native.veer_registry_add_command(call.Hold(this), &table, Callbacks.CommandPointer, context));
    }

    /// <summary>
    /// Adds a function that is called once a tick, after Veer's own of that phase. If it throws, the step changes
    /// nothing and throws the same.
    /// </summary>
    public void AddSystem(string name, Phase phase, Action<World> run)
    {
        Require(run);
        using Call call = Call.Begin();
        void* context = Keep((world, _, _) =>
        {
            run(world);
            return ErrorCode.Ok;
        });
        call.Check(Native.veer_registry_add_system(call.Hold(this), call.Text(name, nameof(name)), phase,
            Callbacks.SystemPointer, context));
    }

    private static void Require(Delegate? function) =>
        _ = function ?? throw new VeerException("function: must not be null");

    private static ErrorCode Apply(Action<World, Value> apply, World world, veer_value* raw)
    {
        // Taken out meanwhile, in case the command steps another world.
        Value fields = new(*raw, t_lastCommand);
        t_lastCommand = default;
        try
        {
            apply(world, fields);
            return ErrorCode.Ok;
        }
        catch (VeerException refusal) when (refusal.Code is not (ErrorCode.OutOfMemory or ErrorCode.CallbackFailed))
        {
            using Call call = Call.Begin();
            return Native.veer_refuse(call.Text(refusal.Message, out _));
        }
        finally
        {
            t_lastCommand = fields;
        }
    }

    private void AddBehavior<TFields, TState>(
        in RecordTable behavior, ReadOnlySpan<Field> state, Behavior<TFields, TState> steer)
        where TFields : unmanaged where TState : unmanaged
    {
        using Call call = Call.Begin();
        veer_record_table table = behavior.ToC(call);
        veer_field* stateFields = call.Copy(state, static (in Field field, Call call) => field.ToC(call));
        void* context = Keep((world, items, count) =>
        {
            TState none = default;
            for (var agent = (veer_steered_agent*)items; agent < (veer_steered_agent*)items + count; ++agent)
            {
                TState* own = agent->state == null ? &none : (TState*)agent->state;
                Vector3? desired = steer(world, new SteeredAgent(*agent), *(TFields*)agent->behavior, ref *own);
                agent->has_desired_velocity = desired.HasValue ? 1 : 0;
                agent->desired_velocity = desired.GetValueOrDefault();
            }
            return ErrorCode.Ok;
        });
        call.Check(Native.veer_registry_add_behavior(
            call.Hold(this), &table, stateFields, (nuint)state.Length, Callbacks.BehaviorPointer, context));
    }

    private void* Keep(Callbacks.GameFunction function)
    {
        KeptCallback kept = new(function);
        lock (_functions) _functions.Add(kept);
        return kept.Context;
    }
}
