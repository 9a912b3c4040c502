using System;
using System.Collections.Generic;

namespace Veer;

/// <summary>
/// A struct that stands for a record of fields. A game may write its own, for its commands and events.
/// </summary>
public interface IRecord
{
    /// <summary>What scenes call it.</summary>
    string RecordName { get; }

    /// <summary>Adds the fields that are set.</summary>
    void WriteTo(ICollection<(string Key, Value Value)> fields);

    /// <summary>Takes its fields from the record, which it must not keep.</summary>
    void ReadFrom(Value record);
}

/// <summary>A component. Veer's own are in <c>Veer.Components</c>.</summary>
public interface IComponent : IRecord;

/// <summary>A command. Veer's own are in <c>Veer.Commands</c>.</summary>
public interface ICommand : IRecord;

/// <summary>An event's payload. Veer's own are in <c>Veer.Events</c>.</summary>
public interface IEvent : IRecord;

public readonly partial record struct WorldEvent
{
    /// <summary>Whether it is a <typeparamref name="T"/>, and if so its fields.</summary>
    public bool Is<T>(out T payload) where T : struct, IEvent
    {
        bool matches = Name == default(T).RecordName;
        payload = matches ? Records.Read<T>(Payload) : default;
        return matches;
    }
}

/// <summary>Converts between such structs and values.</summary>
internal static class Records
{
    public static T Read<T>(Value record) where T : struct, IRecord
    {
        T result = default;
        result.ReadFrom(record);
        return result;
    }

    public static Value ToValue<T>(T record) where T : struct, IRecord => Gather(record, []);

    public static Value CommandToValue<T>(T command) where T : struct, ICommand =>
        Gather(command, [("command", command.RecordName)]);

    public static veer_value CommandToC<T>(T command, Call call) where T : struct, ICommand
    {
        call.Fields.Add(("command", command.RecordName));
        command.WriteTo(call.Fields);
        return call.TakeFields();
    }

    public static T[] Items<T>(Value list, Func<Value, T> convert)
    {
        var items = new T[list.Count];
        for (int index = 0; index < items.Length; ++index) items[index] = convert(list[index]);
        return items;
    }

    public static Value List<T>(IReadOnlyList<T>? items, Func<T, Value> convert)
    {
        if (items is null) return default;
        var values = new Value[items.Count];
        for (int index = 0; index < values.Length; ++index) values[index] = convert(items[index]);
        return Value.List(values);
    }

    public static int Choice(string[] names, Value choice) => Array.IndexOf(names, choice.AsText());

    // The library refuses a number, and lists the choices.
    public static Value Choice(string[] names, int choice) =>
        (uint)choice < names.Length ? names[choice] : (Value)choice;

    private static Value Gather<T>(T record, List<(string, Value)> fields) where T : struct, IRecord
    {
        record.WriteTo(fields);
        return Value.Record(fields.ToArray());
    }
}
