using System;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using static Support;

public static class LoadingTests
{
    /// <summary>A copy of this program plays the engine, whose own folder lacks the C library.</summary>
    public static void TheWrapperFindsTheLibraryWhenLoadedFromMemory()
    {
        string game = AppContext.BaseDirectory, engine = Directory.CreateTempSubdirectory().FullName;
        foreach (string name in new[] { "Tests.dll", "Tests.runtimeconfig.json" })
        {
            File.Copy(Path.Combine(game, name), Path.Combine(engine, name));
        }
        using Process process = Process.Start("dotnet", new[] { Path.Combine(engine, "Tests.dll"), game });
        process.WaitForExit();
        Directory.Delete(engine, recursive: true);
        Equal(process.ExitCode, 0);
    }

    /// <summary>As its PluginLoadContext does: sets the base folder, and loads from a stream.</summary>
    internal static int PlayAsGodot(string game)
    {
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", game);
        using FileStream file = File.OpenRead(Path.Combine(game, "Noisefield.dll"));
        Assembly wrapper = new AssemblyLoadContext("game", isCollectible: true).LoadFromStream(file);
        MethodInfo parse = wrapper.GetType("Noisefield.Field")!.GetMethod("Parse", new[] { typeof(string), typeof(long) })!;
        dynamic field = parse.Invoke(null, new object[] { "x + 1", 0 })!;
        return field.Sample(2.0) == 3f ? 0 : 1;
    }
}
