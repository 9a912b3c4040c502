using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Veer.Tests
{
    /// <summary>
    /// Runs each public static method of the classes named ...Tests. Arguments: RECORDINGS_FOLDER [PART_OF_A_NAME]
    /// </summary>
    public static class Program
    {
        /// <summary>The folder of recordings that the veer program has made.</summary>
        public static string Recordings { get; private set; } = "";

        public static int Main(string[] arguments)
        {
            Recordings = arguments[0];
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.Length < 2 || $"{test.DeclaringType}.{test.Name}".Contains(arguments[1]))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    ((Action)test.CreateDelegate(typeof(Action)))();
                }
                catch (Exception failure)
                {
                    Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {failure}");
                    ++failed;
                }
            }
            string runtime = $"{RuntimeInformation.FrameworkDescription}, {RuntimeInformation.OSDescription}";
            Console.WriteLine($"{tests.Length} tests, of which {failed} failed, on {runtime}");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
