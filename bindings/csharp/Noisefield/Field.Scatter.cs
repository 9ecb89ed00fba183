using System;
using System.Runtime.InteropServices;
using static Noisefield.Native;

namespace Noisefield
{
    public sealed partial class Field
    {
        /// <summary>
        /// Points no two of which are closer than a spacing, as [point, column]. The columns are x, y, a random
        /// number from 0 up to 1, then the stages' channels. Regions made apart give exactly the points of the whole.
        /// </summary>
        /// <param name="spacing">The least distance between two points.</param>
        /// <param name="x">The region along x. Its far edge is left out.</param>
        /// <param name="y">The same along y.</param>
        /// <param name="density">The stage that gives the share of points to keep, or null to keep all.</param>
        /// <param name="stages">The stages whose values each point gets.</param>
        public double[,] Scatter(
            double spacing, (double Low, double High) x, (double Low, double High) y, string? density = null,
            params string[] stages)
        {
            if (stages is null) throw new ArgumentNullException(nameof(stages));
            byte[]? share = density is null ? null : Utf8(density, nameof(density));
            byte[][] names = Array.ConvertAll(stages, stage => Utf8(stage, nameof(stages)));
            GCHandle[] pins = Array.ConvertAll(names, Pin);
            GCHandle list = Pin(Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject())), shareName = Pin(share);
            NativePoints points = default;
            try
            {
                var options = new NativeScatterOptions
                {
                    Spacing = spacing,
                    LowX = x.Low,
                    LowY = y.Low,
                    HighX = x.High,
                    HighY = y.High,
                    Density = share is null ? IntPtr.Zero : shareName.AddrOfPinnedObject(),
                    Stages = list.AddrOfPinnedObject(),
                    StageCount = (nuint)pins.Length,
                };
                Check(noisefield_scatter(handle, ref options, out points));
                var flat = new double[checked((int)(points.Count * points.Columns))];
                var rows = new double[(int)points.Count, (int)points.Columns];
                Marshal.Copy(points.Values, flat, 0, flat.Length);
                Buffer.BlockCopy(flat, 0, rows, 0, checked(flat.Length * sizeof(double)));
                return rows;
            }
            finally
            {
                noisefield_free_points(ref points);
                Array.ForEach(pins, pin => pin.Free());
                list.Free();
                shareName.Free();
            }
        }

        private static GCHandle Pin(object? array) => GCHandle.Alloc(array, GCHandleType.Pinned);
    }
}
