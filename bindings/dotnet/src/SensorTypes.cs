#nullable enable
using System.Runtime.InteropServices;

namespace Espy
{
    /// <summary>How a sensor ranks the units that it holds. Ties go in handle order.</summary>
    public enum TargetChoice
    {
        /// <summary>On the ground, centre to centre.</summary>
        Nearest,
        /// <summary>On the ground, centre to centre.</summary>
        Farthest,
        /// <summary>The earliest enter.</summary>
        HeldLongest,
        /// <summary>The highest unit priority.</summary>
        Highest,
        /// <summary>The lowest unit priority.</summary>
        Lowest,
    }

    /// <summary>A sensor's settings.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SensorDef
    {
        /// <summary>Comes back in events.</summary>
        public ulong UserData;
        /// <summary>What it covers, around its carrier.</summary>
        public Shape Shape;
        /// <summary>Unit layers; all by default.</summary>
        public uint Detects;
        /// <summary>Wall layers; all by default.</summary>
        public uint BlockedBy;
        /// <summary>One unit besides the carrier that it never detects, or null.</summary>
        public Unit Ignores;
        /// <summary>Degrees: a turn up to this is swept, and a larger one snaps; 100 by default.</summary>
        public float MaxSweep;
        /// <summary>How far beyond touching a held unit may go and stay held.</summary>
        public float ExitMargin;
        /// <summary>Seconds of contact until alert; 0 is at once.</summary>
        public float NoticeTime;
        /// <summary>Seconds without contact until calm; 0 is at once.</summary>
        public float ForgetTime;
        /// <summary>How it picks its target.</summary>
        public TargetChoice Choice;
        private byte keepTarget;
        private readonly uint stamp;

        /// <summary>Detects every layer, is blocked by every wall, alerts at once and targets the nearest.</summary>
        public SensorDef(Shape shape)
        {
            this = Native.espy_default_sensor_def();
            Shape = shape;
        }

        /// <summary>Keep the target while it stays held, though a better one comes.</summary>
        public bool KeepTarget
        {
            readonly get => keepTarget != 0;
            set => keepTarget = Native.Bool(value);
        }
    }

    /// <summary>How a sensor stands. All but <see cref="Enabled"/> is as of the last step.</summary>
    public readonly struct SensorState
    {
        /// <summary>The unit that it rides on.</summary>
        public readonly Unit Carrier;
        /// <summary>How many units it holds.</summary>
        public readonly int HeldCount;
        /// <summary>From 0 to 1.</summary>
        public readonly float Awareness;
        private readonly byte alert;
        private readonly byte enabled;

        /// <summary>Has its awareness reached 1 since it was last at 0?</summary>
        public bool Alert => alert != 0;
        /// <summary>Its own switch; it works only while its carrier is enabled too.</summary>
        public bool Enabled => enabled != 0;
    }

    /// <summary>The unit that a sensor sensed last: its target while it holds any, else the last to exit.</summary>
    public readonly struct SensorMemory
    {
        /// <summary>May have been removed since.</summary>
        public readonly Unit Unit;
        /// <summary>The unit's.</summary>
        public readonly ulong UserData;
        /// <summary>Where contact was lost, or where the target is.</summary>
        public readonly Vec2 Position;
        /// <summary>Seconds from then to the end of the last step.</summary>
        public readonly float Age;
        private readonly byte held;

        /// <summary>Does contact go on?</summary>
        public bool Held => held != 0;
    }
}
