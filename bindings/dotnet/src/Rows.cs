namespace Veer;

/// <summary>
/// A game's component in the world's own memory, for one run of a system or command. That may spawn and destroy
/// meanwhile: references stay valid, and slots that are added are not among these.
/// </summary>
public readonly unsafe ref struct Rows<T> where T : unmanaged
{
    private readonly veer_rows _rows;

    internal Rows(veer_rows rows) => _rows = rows;

    /// <summary>The entity's component. Throws if it has none.</summary>
    public ref T this[Entity entity] => ref *At(Has(entity) ? entity.Slot : throw Absent(entity));

    /// <summary>Whether the entity exists and has the component.</summary>
    public bool Has(Entity entity) =>
        (uint)entity.Slot < _rows.count && _rows.present[entity.Slot] != 0 && EntityAt(entity.Slot) == entity;

    /// <summary>Goes through the entities that have it, in slot order.</summary>
    public Enumerator GetEnumerator() => new(this);

    private static VeerException Absent(Entity entity) =>
        new($"{typeof(T).Name}: {entity} is gone, or does not have it", ErrorCode.NotFound);

    private T* At(int slot) => (T*)((byte*)_rows.values + ((nuint)slot * _rows.stride));

    private Entity EntityAt(int slot) => new((uint)slot, _rows.generations[slot]);

    /// <summary>One entity and its component.</summary>
    public readonly ref struct Row
    {
        private readonly T* _value;

        internal Row(Entity entity, T* value)
        {
            Entity = entity;
            _value = value;
        }

        /// <summary>Whose it is.</summary>
        public Entity Entity { get; }

        /// <summary>The component, to read and write.</summary>
        public ref T Value => ref *_value;
    }

    /// <summary>For <c>foreach</c>.</summary>
    public ref struct Enumerator
    {
        private readonly Rows<T> _owner;
        private int _next;

        internal Enumerator(Rows<T> owner) => _owner = owner;

        /// <summary>The row that it stands on.</summary>
        public Row Current { get; private set; }

        /// <summary>Goes to the next row, if there is one.</summary>
        public bool MoveNext()
        {
            while ((nuint)_next < _owner._rows.count)
            {
                int slot = _next++;
                if (_owner._rows.present[slot] == 0) continue;
                Current = new Row(_owner.EntityAt(slot), _owner.At(slot));
                return true;
            }
            return false;
        }
    }
}

/// <summary>Lets a game's own structs be added and read as Veer's components are.</summary>
public static unsafe class GameComponents
{
    /// <summary>Adds or replaces the component. Its state, names, entities and targets are left as they are.</summary>
    public static void Add<T>(this World world, Entity entity, T component) where T : unmanaged
    {
        using Call call = Call.Begin();
        Layout.Of<T>().Write(&component, call.Fields);
        world.AddFields(entity, Layout.Of<T>().Name, call);
    }

    /// <summary>A copy of the component. A behavior's fields are read by name instead.</summary>
    public static T Get<T>(this World world, Entity entity) where T : unmanaged
    {
        using Call call = Call.Begin();
        call.Hold(world);
        return new Rows<T>(world.RowsOf<T>(writes: false))[entity];
    }

    /// <summary>Whether the entity has the component.</summary>
    public static bool Has<T>(this World world, Entity entity) where T : unmanaged =>
        world.Has(entity, Layout.Of<T>().Name);

    /// <summary>Throws if the entity lacks the component.</summary>
    public static void Remove<T>(this World world, Entity entity) where T : unmanaged =>
        world.Remove(entity, Layout.Of<T>().Name);
}
