using System;

namespace Veer;

/// <summary>A call that Veer refused, and that has changed nothing. Its message is "place: cause".</summary>
public sealed class VeerException : Exception
{
    /// <summary>Thrown by a game's command, this refuses it with a warning, and the step goes on.</summary>
    public VeerException(string message, ErrorCode code = ErrorCode.InvalidArgument) : base(message) => Code = code;

    /// <summary>The kind of fault.</summary>
    public ErrorCode Code { get; }

    internal static unsafe void Check(ErrorCode status)
    {
        if (status != ErrorCode.Ok) throw new VeerException(Lent.Text(Native.veer_last_error()), status);
    }

    internal static VeerException Missing(string place) => new($"{place}: must be set");
}
