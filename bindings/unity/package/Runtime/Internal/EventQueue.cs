#nullable enable
using System;
using System.Collections.Generic;

namespace Espy
{
    internal readonly struct QueuedEvent
    {
        public readonly SensorEventType Type;
        public readonly EspySensor Sensor;
        public readonly EspyUnit? Unit;
        public readonly ExitReason Reason;
        // As of when it happened: they may unsubscribe in OnDisable while it waits its turn.
        public readonly Delegate[] Handlers;

        public QueuedEvent(SensorEventType type, EspySensor sensor, EspyUnit? unit = null, ExitReason reason = default,
            Delegate[]? handlers = null)
        {
            (Type, Sensor, Unit, Reason) = (type, sensor, unit, reason);
            Handlers = handlers ?? sensor.Events.HandlersOf(type).All;
        }
    }

    // Raises events one at a time. If an enter handler destroys the unit, every listener hears the enter before any
    // hears the exit.
    internal static class EventQueue
    {
        private static readonly Queue<QueuedEvent> Pending = new Queue<QueuedEvent>();

        public static bool Raising { get; private set; }

        public static void Post(in QueuedEvent queued) => Pending.Enqueue(queued);

        public static void RaiseAll()
        {
            if (Raising) return;
            Raising = true;
            try
            {
                while (Pending.TryDequeue(out var queued))
                {
                    if (queued.Unit is null) queued.Sensor.ShowAlert();
                    queued.Sensor.Events.Raise(queued);
                }
            }
            finally
            {
                Raising = false;
            }
        }
    }
}
