using System;

namespace Noisefield
{
    /// <summary>The pixels of a recipe's <c>image</c>.</summary>
    public sealed class Image
    {
        internal readonly float[] Values;
        internal readonly NativeImage Shape;

        /// <summary>From values as [y][x][channel], whose first row is at v = 0. A pixel has 1 to 4.</summary>
        public Image(int width, int height, float[] values, bool isColor = false)
        {
            Values = values ?? throw new ArgumentNullException(nameof(values));
            long pixels = (long)width * height;
            if (width < 1 || height < 1 || values.Length % pixels != 0)
            {
                throw new ArgumentException($"{values.Length} values do not fill {width} by {height} pixels.");
            }
            Shape = new NativeImage
            {
                Width = (nuint)width,
                Height = (nuint)height,
                Channels = (nuint)(values.Length / pixels),
                IsColor = (byte)(isColor ? 1 : 0),
            };
        }
    }
}
