namespace Noisefield
{
    /// <summary>A number that a recipe lets its caller set. A vector or a colour has one for each component.</summary>
    public sealed class Param
    {
        private readonly NativeParam native;

        internal Param(NativeParam param) => (native, Name) = (param, Native.Text(param.Name));

        /// <summary>Its name: "scale", or for a component "town.x" or "tint.r".</summary>
        public string Name { get; }

        /// <summary>Its value in this field.</summary>
        public double Value => native.Value;

        /// <summary>Its value in the recipe.</summary>
        public double Default => native.Default;

        /// <summary>The values that it takes. The ends are infinite if the recipe gives none.</summary>
        public (double Low, double High) Range => (native.Low, native.High);

        /// <summary>Whether changing it compiles the recipe again, as when it sets the octaves.</summary>
        public bool ShapesCode => native.ShapesCode != 0;
    }

    /// <summary>A named line of a recipe.</summary>
    public sealed class Stage
    {
        internal Stage(NativeStage stage) =>
            (Name, Channels, IsColor) = (Native.Text(stage.Name), (int)stage.Channels, stage.IsColor != 0);

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>1 for a number, 2 to 4 for a vector.</summary>
        public int Channels { get; }

        /// <summary>Whether it is an sRGB colour.</summary>
        public bool IsColor { get; }
    }
}
