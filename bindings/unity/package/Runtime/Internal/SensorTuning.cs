#nullable enable
using System;
using UnityEngine;

namespace Espy
{
    // The settings that every sensor has, and that the Inspector folds away. Each is a field, a line of CopyInto and a
    // property. Scenes store the fields by name, so none may be renamed.
    [Serializable]
    internal sealed class SensorTuning
    {
        [Tooltip("How it picks its target. Highest and Lowest rank by each Espy Unit's priority.")]
        public TargetChoice choice;
        [Tooltip("Keep the target while it stays held, though a better one comes.")]
        public bool keepTarget;
        [Tooltip("How far beyond the edge a held unit may go and stay held. Beside a cone it tapers.")]
        [Min(0)] public float exitMargin;
        [Tooltip("Seconds of contact until alert. 0 is at once.")]
        [Min(0)] public float noticeTime;
        [Tooltip("Seconds without contact until calm. 0 is at once.")]
        [Min(0)] public float forgetTime;

        public SensorDef CopyInto(SensorDef def)
        {
            def.Choice = choice;
            def.KeepTarget = keepTarget;
            def.ExitMargin = exitMargin;
            def.NoticeTime = noticeTime;
            def.ForgetTime = forgetTime;
            return def;
        }
    }

    public abstract partial class EspySensor
    {
        /// <summary>How it picks its <see cref="Target"/>.</summary>
        public TargetChoice Choice { get => Tuning.choice; set => Change(ref Tuning.choice, value); }

        /// <summary>Keep the target while it stays held, though a better one comes.</summary>
        public bool KeepTarget { get => Tuning.keepTarget; set => Change(ref Tuning.keepTarget, value); }

        /// <summary>How far beyond the edge a held unit may go and stay held. Beside a cone it tapers.</summary>
        public float ExitMargin { get => Tuning.exitMargin; set => Change(ref Tuning.exitMargin, value); }

        /// <summary>Seconds of contact until alert; 0 is at once.</summary>
        public float NoticeTime { get => Tuning.noticeTime; set => Change(ref Tuning.noticeTime, value); }

        /// <summary>Seconds without contact until calm; 0 is at once.</summary>
        public float ForgetTime { get => Tuning.forgetTime; set => Change(ref Tuning.forgetTime, value); }
    }
}
