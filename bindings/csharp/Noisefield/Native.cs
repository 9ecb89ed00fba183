using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Noisefield
{
    /// <summary>The functions of noisefield.h, whose names they keep.</summary>
    internal static class Native
    {
        private const string Library = "noisefield_c";
        private const CallingConvention C = CallingConvention.Cdecl;

        static Native() => LibraryResolver.Register(Library);

        // The marshaller pins each array and `ref`, and keeps each handle alive, during a call.

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_parse(byte[] recipe, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_parse_with_images(
            byte[] recipe, NativeImage[] images, nuint count, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_prepare(FieldHandle field, ProgressCallback progress, IntPtr context);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint noisefield_fold_seed(long seed);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_preset(byte[] name, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_with_seed(FieldHandle field, uint seed, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_with_vector(
            FieldHandle field, byte[] name, double[] values, nuint count, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_outputs(
            FieldHandle field, IntPtr[] stages, nuint count, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_tiled(
            FieldHandle field, double x, double y, double z, double t, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_derive(FieldHandle field, byte[] expression, out FieldHandle made);

        [DllImport(Library, CallingConvention = C)]
        public static extern void noisefield_free(IntPtr field);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_sample(
            FieldHandle field, double x, double y, double z, double t, ref float values, nuint capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_sample_many(
            FieldHandle field, ref float points, nuint count, nuint dimensions, double time,
            ref float values, nuint capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_sample_many_double(
            FieldHandle field, ref double points, nuint count, nuint dimensions, double time,
            ref float values, nuint capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_fill(
            FieldHandle field, ref NativeGrid grid, ref float values, nuint capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_bounds(FieldHandle field, ref NativeBox region, out NativeRange range);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_grid_bounds(
            FieldHandle field, ref NativeGrid grid, out NativeRange range);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_scatter(
            FieldHandle field, ref NativeScatterOptions options, out NativePoints points);

        [DllImport(Library, CallingConvention = C)]
        public static extern void noisefield_free_points(ref NativePoints points);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_get_info(FieldHandle field, out NativeInfo info);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_get_param(FieldHandle field, nuint index, out NativeParam param);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_get_stage(FieldHandle field, nuint index, out NativeStage stage);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status noisefield_get_warning(FieldHandle field, nuint index, out IntPtr warning);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr noisefield_preset_name(nuint index);

        [DllImport(Library, CallingConvention = C)]
        private static extern IntPtr noisefield_last_error();

        /// <summary>Throws what a status stands for. Call it on the thread that got the status.</summary>
        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            string message = Text(noisefield_last_error());
            throw status switch
            {
                Status.Recipe or Status.Limit => new RecipeException(message),
                Status.Argument or Status.Null or Status.ShortBuffer => new ArgumentException(message),
                _ => new InvalidOperationException(message),
            };
        }

        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8) ?? "";

        public static byte[] Utf8(string text, string name)
        {
            if (text is null) throw new ArgumentNullException(name);
            // C would take it for the end, and use half of the text.
            if (text.Contains('\0')) throw new ArgumentException("The text holds a NUL.", name);
            return Encoding.UTF8.GetBytes(text + '\0');
        }
    }
}
