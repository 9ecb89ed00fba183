using System;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;
using Noisefield;
using static Support;

internal static partial class FieldTests
{
    private const string World = "param gain = 2 in 0..4; param layers = 3\n"
        + "pente_é = gain * x; hills = fbm(perlin(x, y), octaves=layers)\n"
        + "paint = rgb(pente_é, hills, 0)";

    public static void ScatteredPointsAreThoseOfTheCommand()
    {
        using Field field = Field.Preset("islands", seed: 3);
        double[,] points = field.Scatter(0.25, (-1, 5), (2, 4), density: "height", "height");
        string[] lines = Command(
            "scatter --preset islands --seed 3 --spacing 0.25 --origin -1,2 --extent 6,2 --density height --stage height");
        Check(points.Length > 0 && points.GetLength(1) == 4);
        Check(points.Cast<double>().SequenceEqual(lines.Skip(1).SelectMany(line => line.Split(','))
            .Select(number => double.Parse(number, CultureInfo.InvariantCulture))));
        Equal(field.Scatter(1, (0, 0), (0, 0)).GetLength(1), 3);
        Throws<ArgumentException>(() => field.Scatter(0, (0, 1), (0, 1)), "spacing");
    }

    public static void EveryPresetHasTheBitsOfTheCommand()
    {
        Check(Field.Presets.SequenceEqual(Command("presets").Select(line => line.Split(' ')[0])));
        var grid = new SampleGrid(19, 5, 2, 0)
        {
            Step = (0.37, 1.3, 0.7), Origin = (0.1, 0.2, 0.3), Start = (-3, 1, 2), Time = 0.6,
        };
        double[][] points = (
            from z in Enumerable.Range(2, 2)
            from y in Enumerable.Range(1, 5)
            from x in Enumerable.Range(-3, 19)
            select new[] { 0.1 + x * 0.37, 0.2 + y * 1.3, 0.3 + z * 0.7 }).ToArray();
        double[] coordinates = points.SelectMany(point => point).ToArray();
        string places = string.Concat(
            points.Select(at => FormattableString.Invariant($" --at {at[0]:R},{at[1]:R},{at[2]:R}")));

        foreach (string name in Field.Presets)
        {
            float[] expected = Command($"sample --preset {name} --seed -7 --time 0.6{places}")
                .SelectMany(line => line.Split(','))
                .Select(number => float.Parse(number, CultureInfo.InvariantCulture)).ToArray();
            using Field field = Field.Preset(name, seed: -7);
            var values = new float[grid.Count * field.Channels];

            field.Fill(grid, values);
            SameBits(values, expected, $"{name} on a grid");
            field.SampleMany(coordinates, 3, values, time: 0.6);
            SameBits(values, expected, $"{name} at doubles");
            field.SampleMany(Array.ConvertAll(coordinates, each => (float)each), 3, values, time: 0.6);
            SameBits(values, expected, $"{name} at floats");
            for (int i = 0; i < points.Length; i++)
            {
                field.Sample(values.AsSpan(i * field.Channels), points[i][0], points[i][1], points[i][2], 0.6);
            }
            SameBits(values, expected, $"{name} point by point");
            Equal(field.Sample(points[0][0], points[0][1], points[0][2], 0.6), expected[0]);
        }
    }

    public static void AFieldDescribesItself()
    {
        using Field world = Field.Parse(World, seed: -9);
        using Field field = world.WithParam("gain", 3);
        Equal((field.Channels, field.Seed, field.IsColor, field.Warnings.Count), (3, -9, true, 0));
        Check(field.Params.Select(p => (p.Name, p.Value, p.Default, p.Range, p.ShapesCode)).SequenceEqual(new[]
        {
            ("gain", 3.0, 2.0, (0.0, 4.0), false),
            ("layers", 3.0, 3.0, (double.NegativeInfinity, double.PositiveInfinity), true),
        }));
        Check(field.Stages.Select(stage => (stage.Name, stage.Channels, stage.IsColor))
            .SequenceEqual(new[] { ("pente_é", 1, false), ("hills", 1, false), ("paint", 3, true) }));
    }

    public static void OutputsTilesAndDerivedFields()
    {
        using Field world = Field.Parse(World);
        using Field hills = world.Outputs("hills"), both = world.Outputs("hills", "pente_é");
        var values = new float[2];
        both.Sample(values, 0.25, 0.7);
        SameBits(values, new[] { hills.Sample(0.25, 0.7), 0.5f }, "two stages");

        using Field slope = both.Derive("diff(output.y, x)"), tiled = hills.Tiled(y: 4), cramped = hills.Tiled(0.3);
        Equal(slope.Sample(0.25), 2f);
        Equal(tiled.Sample(0.7, 0.25), tiled.Sample(0.7, 4.25));
        Check(tiled.Sample(0.25, 0.7) != tiled.Sample(4.25, 0.7));
        Check(cramped.Warnings[0].Contains("tile"));

        using Field wide = world.Outputs(Enumerable.Repeat("paint", 40).ToArray());
        Equal((wide.Channels, wide.Sample(0.25)), (120, 0.5f));
    }

    public static void BoundsTakeEachInput()
    {
        using Field sum = Field.Parse("x + 10 * y + 100 * z + 1000 * t");
        (float low, float high) = sum.Bounds((1, 5), (2, 6), (3, 7), (4, 8));
        Check(low is > 4320 and <= 4321 && high is >= 8765 and < 8766);
        (low, high) = sum.Bounds(new SampleGrid(5, 5, 5, 1) { Origin = (1, 2, 0), Start = (0, 0, 3), Time = 4 });
        Check(low is > 4320 and <= 4321 && high is >= 4765 and < 4766);
    }

    public static void WrongCallsThrow()
    {
        using Field field = Field.Parse(World);
        var values = new float[11];
        Throws<RecipeException>(() => Field.Parse("a = x\ny + perln(x)"), "line 2, column 5: unknown function `perln`");
        Throws<RecipeException>(() => Field.Parse(new string('(', 5000)), "200");
        Throws<RecipeException>(() => field.Tiled(8), "line 2");
        Throws<ArgumentNullException>(() => Field.Parse(null!), "recipe");
        Throws<ArgumentNullException>(() => field.Outputs("hills", null!), "stages");
        Throws<ArgumentException>(() => Field.Parse("x\0 + y"), "NUL");
        Throws<ArgumentException>(() => Field.Preset("terain"), "did you mean `terrain`?");
        Throws<ArgumentException>(() => field.WithParam("gain", 5), "0..4");
        Throws<ArgumentException>(() => field.Outputs(), "at least one");
        Throws<ArgumentException>(() => field.Fill(new SampleGrid(2, 2, 0.5), values), "12 are needed");
        Throws<ArgumentException>(() => field.Fill(new SampleGrid(2, 2, 0.5), default), "`values`");
        Throws<ArgumentException>(() => field.Fill(new SampleGrid(2, -1, 0.5), values), "1 or more");
        Throws<ArgumentException>(() => field.Fill(default, values), "1 or more");
        Throws<ArgumentException>(() => field.Sample(values.AsSpan(0, 2), 0), "3 are needed");
        Throws<ArgumentException>(() => field.SampleMany(new float[5], 2, values), "whole points");
        Throws<ArgumentException>(() => field.SampleMany(values.AsSpan(0, 2), 2, values), "overlaps");
        Throws<ArgumentOutOfRangeException>(() => field.SampleMany(new float[5], 5, values), "1 to 4");
        field.SampleMany(ReadOnlySpan<float>.Empty, 2, values);
        Check(values.All(value => value == 0));
    }

    public static void ADisposedFieldThrowsAndItsChildrenLiveOn()
    {
        Field parent = Field.Parse(World);
        using Field child = parent.WithSeed(1);
        parent.Dispose();
        parent.Dispose();
        Throws<ObjectDisposedException>(() => parent.Sample(1), "");
        Throws<ObjectDisposedException>(() => parent.WithSeed(2), "");
        Throws<ObjectDisposedException>(() => _ = parent.Params, "");
        Equal(child.Sample(1), 2f);
    }

    public static void ThreadsShareAField()
    {
        using Field field = Field.Parse("fbm(simplex(x, y))");
        float[] whole = new float[64 * 64], rows = new float[64 * 64];
        field.Fill(new SampleGrid(64, 64, 0.1), whole);
        Parallel.For(0, 64, y => field.Fill(new SampleGrid(64, 1, 0.1) { Start = (0, y, 0) }, rows.AsSpan(64 * y)));
        SameBits(rows, whole, "row by row");
    }

    public static void SamplingAllocatesNothing()
    {
        using Field field = Field.Parse(World);
        float[] points = new float[8], values = new float[12];
        long AllocatedBySampling()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            field.Sample(0.3, 1.7);
            field.SampleMany(points, 2, values);
            field.Fill(new SampleGrid(2, 2, 0.5), values);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        // The first calls load the functions.
        AllocatedBySampling();
        Equal(AllocatedBySampling(), 0L);
    }
}
