// Runs each public method of the test classes. A test framework would be this folder's only package.

using System;
using System.Linq;
using System.Reflection;

if (args.Length == 1) return LoadingTests.PlayAsGodot(args[0]);

MethodInfo[] tests = new[] { typeof(FieldTests), typeof(LimitTests), typeof(LoadingTests), typeof(ProjectTests) }
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException failure)
    {
        Console.Error.WriteLine($"{test.Name} failed: {failure.InnerException}");
        failures++;
    }
}
Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;
