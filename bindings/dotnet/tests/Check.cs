using System;

namespace Veer.Tests
{
    public static class Check
    {
        public static void That(bool condition, string what)
        {
            if (!condition) throw new InvalidOperationException($"expected: {what}");
        }

        public static void Equal<T>(T expected, T actual) =>
            That(Equals(expected, actual), $"{expected}, not {actual}");

        public static void Near(double expected, double actual, double margin) =>
            That(Math.Abs(expected - actual) <= margin, $"about {expected}, not {actual}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static VeerException Refuses(ErrorCode code, string part, Action action)
        {
            VeerException thrown = Throws<VeerException>(action);
            That(thrown.Code == code && thrown.Message.Contains(part),
                $"{code} with '{part}', not {thrown.Code}: {thrown.Message}");
            return thrown;
        }
    }
}
