using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using static Noisefield.Native;

namespace Noisefield
{
    public sealed partial class Field
    {
        /// <summary>Compiles a recipe with its images, by their names. Their pixels are copied.</summary>
        /// <exception cref="RecipeException">It is wrong, past a limit, or lacks an image.</exception>
        public static Field Parse(string recipe, IReadOnlyDictionary<string, Image> images, long seed = 0)
        {
            if (images is null) throw new ArgumentNullException(nameof(images));
            var pins = new List<GCHandle>();
            IntPtr Pin(Array array)
            {
                pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return pins[^1].AddrOfPinnedObject();
            }
            NativeImage Describe(KeyValuePair<string, Image> each)
            {
                NativeImage image = (each.Value ?? throw new ArgumentNullException(nameof(images))).Shape;
                (image.Name, image.Values) = (Pin(Utf8(each.Key, nameof(images))), Pin(each.Value.Values));
                return image;
            }
            try
            {
                NativeImage[] all = images.Select(Describe).ToArray();
                byte[] text = Utf8(recipe, nameof(recipe));
                using var unseeded =
                    new Field(noisefield_parse_with_images(text, all, (nuint)all.Length, out var made), made);
                return unseeded.WithSeed(seed);
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <summary>
        /// Computes the rasters of <c>erode</c>, <c>blur</c> and their like now. Otherwise the first sample does.
        /// <paramref name="progress"/> hears the share that is done, and must not sample this field.
        /// </summary>
        /// <exception cref="OperationCanceledException">The token asked to stop.</exception>
        public void Prepare(IProgress<float>? progress = null, CancellationToken token = default)
        {
            var listener = new Listener { Progress = progress, Token = token };
            GCHandle context = GCHandle.Alloc(listener);
            try
            {
                Status status = noisefield_prepare(handle, Listener.Callback, GCHandle.ToIntPtr(context));
                listener.Failure?.Throw();
                Check(status);
            }
            finally
            {
                context.Free();
            }
        }

        private sealed class Listener
        {
            public static readonly ProgressCallback Callback = Hear;

            public IProgress<float>? Progress;
            public CancellationToken Token;
            public ExceptionDispatchInfo? Failure;

            /// <summary>No exception may pass through native code.</summary>
            [MonoPInvokeCallback]
            private static byte Hear(float done, IntPtr context)
            {
                var listener = (Listener)GCHandle.FromIntPtr(context).Target!;
                try
                {
                    listener.Token.ThrowIfCancellationRequested();
                    listener.Progress?.Report(done);
                    return 1;
                }
                catch (Exception error)
                {
                    listener.Failure = ExceptionDispatchInfo.Capture(error);
                    return 0;
                }
            }
        }

        /// <summary>Unity's IL2CPP knows a callback by this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute { }
    }
}
