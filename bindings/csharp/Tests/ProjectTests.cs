using System;
using System.Collections.Generic;
using System.Globalization;
using System.Threading;
using Noisefield;
using static Support;

internal static class ProjectTests
{
    private const string Masked = "image mask = 'mask.png'; mask(x, y)";

    public static void ImagesAreCopied()
    {
        float[] pixels = { 3, 5 };
        using Field field = Field.Parse(Masked, new Dictionary<string, Image> { ["mask"] = new(1, 2, pixels) });
        pixels[0] = 0;
        Equal((field.Sample(0.5, 0.25), field.Sample(0.5, 0.5)), (3f, 4f));
        Throws<RecipeException>(() => Field.Parse(Masked), "`mask`");
        Throws<ArgumentException>(() => _ = new Image(3, 1, pixels), "do not fill");
    }

    public static void RastersCanBeStopped()
    {
        using Field field = Field.Parse("area x=0..8, y=0..8, size=17; distance_to(x - 3)");
        Throws<OperationCanceledException>(() => field.Prepare(token: new CancellationToken(true)), "");
        field.Prepare();
        Equal(field.Sample(1, 4), 2f);
    }

    public static void VectorsAreParams()
    {
        using Field field = Field.Parse("param town = vec(1, 2); 10 * town.x + town.y");
        Equal(field.WithParam("town", 3, 4).Sample(0), 34f);
        Throws<ArgumentException>(() => field.WithParam("town", 3, 4, 5), "town");
    }

    public static void ALongSeedIsTheCommands()
    {
        const long seed = -4172144997902289642;
        string line = Command($"sample -e perlin(x,y) --seed={seed} --at 0.3,0.7")[0];
        using Field field = Field.Parse("perlin(x, y)", seed);
        Equal(field.Sample(0.3, 0.7), float.Parse(line, CultureInfo.InvariantCulture));
        Equal(field.WithSeed(unchecked((ulong)seed)).Seed, field.Seed);
    }
}
