using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Noisefield
{
    /// <summary>
    /// Finds the C library in the program's folder. .NET looks beside the assembly, which has no folder where it
    /// was loaded from memory, as in Godot.
    /// </summary>
    internal static class LibraryResolver
    {
        // By reflection, since .NET Standard lacks both types. So does Unity, which has no need of them.
        public static void Register(string library)
        {
            MethodInfo? load = Type
                .GetType("System.Runtime.InteropServices.NativeLibrary, System.Runtime.InteropServices")
                ?.GetMethod("Load", new[] { typeof(string) });
            Type? contexts = Type.GetType("System.Runtime.Loader.AssemblyLoadContext, System.Runtime.Loader");
            EventInfo? notFound = contexts?.GetEvent("ResolvingUnmanagedDll");
            if (load is null || notFound is null) return;

            Func<Assembly, string, IntPtr> resolve = (_, name) =>
            {
                string path = Path.Combine(AppContext.BaseDirectory, FileName(library));
                return name == library && File.Exists(path) ? (IntPtr)load.Invoke(null, new object[] { path }) : default;
            };
            object[] wrapper = { typeof(LibraryResolver).Assembly };
            object? context = contexts!.GetMethod("GetLoadContext")?.Invoke(null, wrapper);
            if (context is not null) notFound.AddEventHandler(context, resolve);
        }

        private static string FileName(string library) =>
            RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? $"{library}.dll"
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? $"lib{library}.dylib"
            : $"lib{library}.so";
    }
}
