#nullable enable
using System.Runtime.InteropServices;

namespace Espy
{
    /// <summary>A shape at a pose, and whom it looks for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Query
    {
        /// <summary>What it covers.</summary>
        public Shape Shape;
        private NativePose pose;
        /// <summary>Unit layers; all by default.</summary>
        public uint Detects;
        /// <summary>Wall layers; all by default, and 0 to look through walls.</summary>
        public uint BlockedBy;
        /// <summary>The unit that asks, or null: it is never found, and its own walls do not block.</summary>
        public Unit Skip;
        private readonly uint stamp;

        /// <summary>A query for every layer, facing (1, 0) and blocked by every wall.</summary>
        public Query(Shape shape, Vec2 position) => this = Native.espy_query_at(shape, position);

        /// <summary>Where the shape stands.</summary>
        public Vec2 Position
        {
            readonly get => pose.Position;
            set => pose.Position = value;
        }

        /// <summary>Where it looks; any length.</summary>
        public Vec2 Facing
        {
            readonly get => pose.Facing;
            set => pose.Facing = value;
        }
    }

    /// <summary>A line of sight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SightLine
    {
        /// <summary>Its start.</summary>
        public Vec2 From;
        /// <summary>Its end.</summary>
        public Vec2 To;
        /// <summary>Or null; walls that this unit owns do not block.</summary>
        public Unit FromUnit;
        /// <summary>Or null; walls that this unit owns do not block.</summary>
        public Unit ToUnit;
        /// <summary>Wall layers; all by default.</summary>
        public uint BlockedBy;
        private readonly uint stamp;

        /// <summary>A line that every wall blocks.</summary>
        public SightLine(Vec2 from, Vec2 to) => this = Native.espy_line_between(from, to);
    }

    /// <summary>Where a line first meets a wall.</summary>
    public readonly struct WallHit
    {
        /// <summary>Null if the line is clear.</summary>
        public readonly Wall Wall;
        /// <summary>The wall's.</summary>
        public readonly ulong UserData;
        /// <summary>A few floats short of the wall, or the end of a line that meets none.</summary>
        public readonly Vec2 Point;
        /// <summary>Length 1, on the side that the line came from; zero if the line is clear.</summary>
        public readonly Vec2 Normal;
        /// <summary>Of the way along the line.</summary>
        public readonly float Fraction;
    }
}
