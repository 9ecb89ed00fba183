using System.Linq;
using System.Threading;
using Noisefield;
using static Support;

internal static class LimitTests
{
    private static string Repeat(string piece, int count) => string.Concat(Enumerable.Repeat(piece, count));

    private static string Nested(int depth) => Repeat("abs(", depth) + "x" + Repeat(")", depth);

    private static string Calls(int depth) => "def f1(a) = a + 1\n"
        + string.Concat(Enumerable.Range(2, depth - 1).Select(n => $"def f{n}(a) = f{n - 1}(a) + 1\n"))
        + $"f{depth}(x)";

    // A failure on the thread ends the process, and so fails the run.
    public static void LimitsHoldOnASmallStack()
    {
        var thread = new Thread(() =>
        {
            Equal(Field.Parse(Nested(200)).Sample(-2), 2f);
            Equal(Field.Parse(Calls(200)).Sample(2), 202f);
            Equal(Field.Parse("x" + Repeat(" + 1", 100_000)).Sample(2), 100_002f);
            Throws<RecipeException>(() => Field.Parse(Nested(100_000)), "200 deep");
            Throws<RecipeException>(() => Field.Parse(Calls(201)), "200 deep");
            Throws<RecipeException>(() => Field.Parse("x" + Repeat(" + 1", 100_001)), "100,000 operations");
        }, maxStackSize: 512 << 10);
        thread.Start();
        thread.Join();
    }
}
