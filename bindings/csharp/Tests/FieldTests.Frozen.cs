using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Noisefield;
using static Support;

internal static partial class FieldTests
{
    public static void TheFrozenCorpusHasItsDigests()
    {
        double[] points = Frozen("points.csv", ',').SelectMany(cells => cells).Select(Number).ToArray();
        double[] n = Frozen("grid.csv", ',')[0].Select(Number).ToArray();
        var grid = new SampleGrid((int)n[0], (int)n[1], (int)n[2], 0)
        {
            Step = (n[3], n[4], n[5]),
            Origin = (n[6], n[7], n[8]),
            Start = ((long)n[9], (long)n[10], (long)n[11]),
            Time = n[12],
        };
        string[][] rows = Frozen("recipes.tsv", '\t');
        Check(rows.Length > 0);
        foreach (string[] row in rows)
        {
            using Field field = FrozenField(unchecked((int)uint.Parse(row[2])), row[3], row[4], row[5]);
            float[] filled = new float[grid.Count * field.Channels], sampled = new float[points.Length / 4 * field.Channels];
            field.Fill(grid, filled);
            field.SampleMany(points, 4, sampled);
            Equal((Crc32(filled), Crc32(sampled), row[5]), (row[0], row[1], row[5]));
        }
    }

    private static string[][] Frozen(string name, char separator, [CallerFilePath] string source = "") =>
        File.ReadLines(Path.GetFullPath($"{source}/../../../../frozen/{name}")).Skip(1).Select(line => line.Split(separator)).ToArray();

    private static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);

    private static Field FrozenField(int seed, string settings, string stages, string recipe)
    {
        Field field = recipe.StartsWith("preset ") ? Field.Preset(recipe[7..], seed) : Field.Parse(recipe.Replace("\\n", "\n"), seed);
        foreach (string[] setting in settings.Split(',').Where(each => each != "-").Select(each => each.Split('=')))
        {
            field = field.WithParam(setting[0], Number(setting[1]));
        }
        return stages == "-" ? field : field.Outputs(stages.Split(','));
    }

    private static string Crc32(float[] values)
    {
        uint crc = uint.MaxValue;
        foreach (float value in values)
        {
            crc ^= BitConverter.SingleToUInt32Bits(value);
            for (int bit = 0; bit < 32; bit++) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
        }
        return $"{~crc:x8}";
    }
}
