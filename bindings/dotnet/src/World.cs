using System;
using System.Numerics;
using System.Threading;

namespace Veer;

public sealed unsafe partial class World
{
    [ThreadStatic] private static Value t_lastComponent;

    private KeptCallback? _hostCast;

    /// <summary>One that owns nothing, for <see cref="Lend"/>.</summary>
    internal World(Call _) { }

    /// <summary>The world of a scene's text. <see cref="Scenes.Load"/> also gives its warnings.</summary>
    public static World FromScene(string text, in SceneOptions options = default, Registry? registry = null) =>
        Scenes.Load(text, options, registry).World;

    /// <summary>The world of a scene that is part of the library, such as "school".</summary>
    public static World FromBuiltinScene(string name, in SceneOptions options = default, Registry? registry = null) =>
        FromScene(Scenes.FindBuiltin(name).Text, options, registry);

    /// <summary>The world of a save. Every byte is checked, so it may come from anyone.</summary>
    public static World FromSave(ReadOnlySpan<byte> bytes, Registry? registry = null) =>
        Scenes.LoadWorld(bytes, registry).World;

    /// <summary>
    /// Adds a component, with what it depends on. If the entity has it already, the fields that are not set stay as
    /// they are.
    /// </summary>
    public void Add<T>(Entity entity, T component) where T : struct, IComponent
    {
        using Call call = Call.Begin();
        component.WriteTo(call.Fields);
        AddFields(entity, component.RecordName, call);
    }

    /// <summary>A copy of the component, with every field set.</summary>
    public T Get<T>(Entity entity) where T : struct, IComponent
    {
        using Call call = Call.Begin();
        veer_value* fields;
        call.Check(Native.veer_world_get(call.Hold(this), entity.Number, call.Text(default(T).RecordName, "component"),
            null, &fields));
        t_lastComponent.ReleaseItems();
        t_lastComponent = new Value(*fields, t_lastComponent);
        return Records.Read<T>(t_lastComponent);
    }

    /// <summary>Whether the entity has the component.</summary>
    public bool Has<T>(Entity entity) where T : struct, IComponent => Has(entity, default(T).RecordName);

    /// <summary>Throws if the entity lacks the component, or if another of its components depends on it.</summary>
    public void Remove<T>(Entity entity) where T : struct, IComponent => Remove(entity, default(T).RecordName);

    /// <summary>The entity that an event names, or <see cref="Entity.None"/> if it is gone.</summary>
    public Entity Find(Id id)
    {
        using Call call = Call.Begin();
        ulong self = call.Hold(this), entity = 0;
        if (!id.IsNone) call.Check(Native.veer_world_find(self, id.Text.TextToC(call), &entity));
        return new Entity(entity);
    }

    /// <summary>Reports one of the game's events. It joins the world's when the game's function returns.</summary>
    public void EmitEvent<T>(T payload) where T : struct, IEvent
    {
        using Call call = Call.Begin();
        ulong self = call.Hold(this);
        payload.WriteTo(call.Fields);
        veer_value fields = call.TakeFields();
        call.Check(Native.veer_world_emit_event(self, call.Text(payload.RecordName, "event"), &fields));
    }

    /// <summary>Advances by some ticks. The events are then those of the last.</summary>
    public void Step(int ticks)
    {
        for (uint left = Call.Unsigned(ticks, nameof(ticks)); left > 0; --left) Step();
    }

    /// <summary>A snapshot in a new array. Only the same build can read it.</summary>
    public byte[] Snapshot()
    {
        byte[] bytes = new byte[SnapshotSize];
        Snapshot(bytes);
        return bytes;
    }

    /// <summary>
    /// From now on the world asks <paramref name="cast"/> and ignores Collider; null undoes it. With an executor it is
    /// called from several threads at once. It must not call this world. If it throws, the way counts as clear, and the
    /// call that asked throws the same once it is done.
    /// </summary>
    public void SetHostCast(CastCallback? cast)
    {
        using Call call = Call.Begin();
        KeptCallback? kept = cast is null ? null : new KeptCallback(cast);
        IntPtr function = kept is null ? default : Callbacks.CastCallbackPointer;
        call.Check(Native.veer_world_set_host_cast(call.Hold(this), function, kept is null ? null : kept.Context));
        _hostCast = kept;
    }

    /// <summary>
    /// For a system or command: a game's component in place. It is checked when that function returns.
    /// </summary>
    public Rows<T> Rows<T>() where T : unmanaged => new(RowsOf<T>(writes: true));

    /// <summary>
    /// For a system or command: the positions or velocities to write, by slot; in the phase Avoidance, the desired
    /// velocities.
    /// </summary>
    public Span<Vector3> EditColumn(Column column)
    {
        using Call call = Call.Begin();
        veer_rows rows;
        call.Check(Native.veer_world_edit_column(call.Hold(this), column, &rows));
        return new Span<Vector3>(rows.values, Lent.Count(rows.count));
    }

    internal World Lend(ulong number)
    {
        Number = number;
        return this;
    }

    internal void AddFields(Entity entity, string component, Call call)
    {
        ulong self = call.Hold(this);
        veer_value fields = call.TakeFields();
        call.Check(Native.veer_world_add(self, entity.Number, call.Text(component, nameof(component)), &fields));
    }

    internal Exception? TakeCastFailure() =>
        _hostCast is null ? null : Interlocked.Exchange(ref _hostCast.Failure, null);

    internal veer_rows RowsOf<T>(bool writes) where T : unmanaged
    {
        using Call call = Call.Begin();
        Layout layout = Layout.Of<T>();
        ulong self = call.Hold(this);
        byte* name = call.Text(layout.Name, "component");
        veer_field_place* places;
        nuint count;
        veer_rows rows;
        call.Check(Native.veer_world_row_layout(self, name, &places, &count));
        layout.Check(places, count);
        call.Check(Native.veer_world_rows(self, name, writes ? 1 : 0, &rows));
        return rows;
    }
}
