using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Noisefield.Native;

namespace Noisefield
{
    /// <summary>
    /// A function of x, y, z and t, compiled from a recipe. It never changes, so threads share it freely.
    /// Each method that returns a field makes a new one, which lives on after this one is disposed.
    /// </summary>
    public sealed partial class Field : IDisposable
    {
        private readonly FieldHandle handle;
        private readonly NativeInfo info;

        private Field(Status status, FieldHandle made)
        {
            Check(status);
            handle = made;
            Check(noisefield_get_info(handle, out info));
        }

        /// <summary>The names of the built-in recipes.</summary>
        public static IReadOnlyList<string> Presets
        {
            get
            {
                var names = new List<string>();
                for (IntPtr name; (name = noisefield_preset_name((nuint)names.Count)) != IntPtr.Zero;)
                {
                    names.Add(Text(name));
                }
                return names;
            }
        }

        /// <summary>How many floats a sample has.</summary>
        public int Channels => (int)info.Channels;

        /// <summary>The seed. Those from 2^31 on, as other languages write them, are negative here.</summary>
        public int Seed => unchecked((int)info.Seed);

        /// <summary>Whether the channels are an sRGB colour, and not data.</summary>
        public bool IsColor => info.IsColor != 0;

        /// <summary>The recipe's params, in order.</summary>
        public IReadOnlyList<Param> Params => List(info.Params, index =>
        {
            Check(noisefield_get_param(handle, index, out NativeParam param));
            return new Param(param);
        });

        /// <summary>The recipe's named lines in order, so its own output is last.</summary>
        public IReadOnlyList<Stage> Stages => List(info.Stages, index =>
        {
            Check(noisefield_get_stage(handle, index, out NativeStage stage));
            return new Stage(stage);
        });

        /// <summary>What compiled, but perhaps not as it was meant.</summary>
        public IReadOnlyList<string> Warnings => List(info.Warnings, index =>
        {
            Check(noisefield_get_warning(handle, index, out IntPtr warning));
            return Text(warning);
        });

        /// <summary>Compiles a recipe.</summary>
        /// <exception cref="RecipeException">It is wrong, or past a limit.</exception>
        public static Field Parse(string recipe, long seed = 0)
        {
            using var unseeded = new Field(noisefield_parse(Utf8(recipe, nameof(recipe)), out var made), made);
            return unseeded.WithSeed(seed);
        }

        /// <summary>Compiles one of the <see cref="Presets"/>.</summary>
        public static Field Preset(string name, long seed = 0)
        {
            using var unseeded = new Field(noisefield_preset(Utf8(name, nameof(name)), out var made), made);
            return unseeded.WithSeed(seed);
        }

        /// <summary>The same field with another seed of up to 64 bits. Compiles nothing.</summary>
        public Field WithSeed(long seed) => new(noisefield_with_seed(handle, noisefield_fold_seed(seed), out var made), made);

        /// <inheritdoc cref="WithSeed(long)"/>
        public Field WithSeed(ulong seed) => WithSeed(unchecked((long)seed));

        /// <summary>The same field with a param set. Compiles nothing, unless it shapes the code.</summary>
        public Field WithParam(string name, double value) => WithParam(name, new[] { value });

        /// <summary>The same for all components of a vector, or of a colour from 0 to 1.</summary>
        public Field WithParam(string name, params double[] values)
        {
            if (values is null) throw new ArgumentNullException(nameof(values));
            byte[] text = Utf8(name, nameof(name));
            return new(noisefield_with_vector(handle, text, values, (nuint)values.Length, out var made), made);
        }

        /// <summary>
        /// The field whose channels are those stages, evaluated in one pass that shares their work. The stages
        /// are as the recipe has them, so this comes before <see cref="Tiled"/> and <see cref="Derive"/>.
        /// </summary>
        public Field Outputs(params string[] stages)
        {
            if (stages is null) throw new ArgumentNullException(nameof(stages));
            byte[][] names = Array.ConvertAll(stages, stage => Utf8(stage, nameof(stages)));
            GCHandle[] pins = Array.ConvertAll(names, name => GCHandle.Alloc(name, GCHandleType.Pinned));
            try
            {
                IntPtr[] pointers = Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject());
                return new(noisefield_outputs(handle, pointers, (nuint)pointers.Length, out var made), made);
            }
            finally
            {
                Array.ForEach(pins, pin => pin.Free());
            }
        }

        /// <summary>The field repeating after these sizes. 0 is for never.</summary>
        public Field Tiled(double x = 0, double y = 0, double z = 0, double t = 0) =>
            new(noisefield_tiled(handle, x, y, z, t, out var made), made);

        /// <summary>The field of an expression in which <c>output</c> is this one, such as "normal(output)".</summary>
        public Field Derive(string expression) =>
            new(noisefield_derive(handle, Utf8(expression, nameof(expression)), out var made), made);

        /// <summary>Frees the native field, once the calls that are running on it have returned.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Holds the field meanwhile, since the text that an item is read from belongs to it.</summary>
        private T[] List<T>(nuint count, Func<nuint, T> item)
        {
            bool held = false;
            try
            {
                handle.DangerousAddRef(ref held);
                var items = new T[count];
                for (nuint index = 0; index < count; index++) items[index] = item(index);
                return items;
            }
            finally
            {
                if (held) handle.DangerousRelease();
            }
        }
    }
}
