using System;
using System.Collections;
using System.Linq;
using System.Runtime.InteropServices;

namespace Veer.Tests
{
    /// <summary>What the tests that corpus.py writes call.</summary>
    public static class Corpus
    {
        public static T FromWords<T>(params uint[] words) where T : struct => MemoryMarshal.Cast<uint, T>(words)[0];

        public static void SameBits(string expected, object? actual) =>
            Compare(Library.FromJson(expected), actual, "result");

        private static void Compare(Value expected, object? actual, string place)
        {
            if (expected.Kind == ValueKind.Record)
            {
                for (int index = 0; index < expected.Count; ++index)
                {
                    string key = expected.KeyAt(index), name = char.ToUpperInvariant(key[0]) + key.Substring(1);
                    Compare(expected[index], actual!.GetType().GetProperty(name)!.GetValue(actual), $"{place}.{key}");
                }
            }
            else if (expected.Kind == ValueKind.List)
            {
                object[] items = ItemsOf(actual!, expected.Count).Cast<object>().ToArray();
                Check.That(items.Length == expected.Count, $"{expected.Count} items in {place}, not {items.Length}");
                for (int index = 0; index < items.Length; ++index)
                {
                    Compare(expected[index], items[index], $"{place}[{index}]");
                }
            }
            else
            {
                Check.That(IsSame(expected, actual), $"{expected} in {place}, not {actual}");
            }
        }

        private static IEnumerable ItemsOf(object actual, int count) => actual switch
        {
            Vec3 v => count == 2 && v.Z == 0 ? new[] { v.X, v.Y } : new[] { v.X, v.Y, v.Z },
            Vec2 v => new[] { v.X, v.Y },
            CrowdMemory memory => MemoryMarshal.Cast<CrowdMemory, uint>(new[] { memory }).ToArray(),
            _ => (IEnumerable)actual,
        };

        private static bool IsSame(Value expected, object? actual) => actual switch
        {
            null => expected.IsNull,
            bool boolean => expected == boolean,
            Enum choice => string.Equals(expected.AsText(), choice.ToString(), StringComparison.OrdinalIgnoreCase),
            _ => BitConverter.DoubleToInt64Bits(expected.AsNumber())
                == BitConverter.DoubleToInt64Bits(((IConvertible)actual).ToDouble(null)),
        };
    }
}
