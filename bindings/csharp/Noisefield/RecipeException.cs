using System;

namespace Noisefield
{
    /// <summary>
    /// A recipe is wrong, or past a limit. The message has the line, the column and the likely fix.
    /// </summary>
    public sealed class RecipeException : FormatException
    {
        internal RecipeException(string message) : base(message) { }
    }
}
