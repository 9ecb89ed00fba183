using System;
using System.Runtime.InteropServices;

// The types of noisefield.h. A C `bool` is a byte, which keeps them blittable.

namespace Noisefield
{
    internal enum Status { Ok, Recipe, Limit, Argument, Null, ShortBuffer }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte ProgressCallback(float done, IntPtr context);

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeImage
    {
        public IntPtr Name, Values;
        public nuint Width, Height, Channels;
        public byte IsColor;
    }

    internal sealed class FieldHandle : SafeHandle
    {
        public FieldHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.noisefield_free(handle);
            return true;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeGrid
    {
        public nuint Width, Height, Depth;
        public double StepX, StepY, StepZ;
        public double OriginX, OriginY, OriginZ;
        public long StartX, StartY, StartZ;
        public double Time;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeBox
    {
        public double LowX, LowY, LowZ, LowT;
        public double HighX, HighY, HighZ, HighT;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeScatterOptions
    {
        public double Spacing, LowX, LowY, HighX, HighY;
        public IntPtr Density, Stages;
        public nuint StageCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativePoints
    {
        public IntPtr Values;
        public nuint Count, Columns;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeRange
    {
        public float Low, High;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeInfo
    {
        public nuint Channels, Params, Stages, Warnings;
        public uint Seed;
        public byte IsColor;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeParam
    {
        public IntPtr Name;
        public double Value, Default, Low, High;
        public byte ShapesCode;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeStage
    {
        public IntPtr Name;
        public nuint Channels;
        public byte IsColor;
    }
}
