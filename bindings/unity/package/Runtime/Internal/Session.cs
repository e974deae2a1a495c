#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace Espy
{
    // The native world, from the first component's OnEnable to the last one's OnDisable. Unity disables everything
    // before it quits, leaves play mode or reloads scripts, so nothing is left over from any of them.
    internal sealed class Session
    {
        private readonly Queue<EspyBehaviour> changed = new Queue<EspyBehaviour>();
        private readonly List<EspyBehaviour> waiting = new List<EspyBehaviour>();
        private readonly HashSet<EspyBehaviour> calledAtEachStep = new HashSet<EspyBehaviour>();
        private Hit[] hits = Array.Empty<Hit>();
        private int users;
        private bool sceneChanged;

        private Session()
        {
            Proxies = new Proxies(World);
            Reporter = new Reporter(Proxies);
            Newcomers = new Newcomers(this);
            SceneManager.activeSceneChanged += OnSceneChanged;
            FrameHook.Install();
        }

        public static Session? Current { get; private set; }

        public World World { get; } = new World();

        public Proxies Proxies { get; }

        public Reporter Reporter { get; }

        public Newcomers Newcomers { get; }

        // The current session, with everything in its world that is enabled.
        public static Session? ForQuery()
        {
            Current?.Newcomers.JoinEarly();
            return Current;
        }

        public static Session Join()
        {
            Current ??= new Session();
            Current.users++;
            return Current;
        }

        public void Release()
        {
            if (--users > 0) return;
            Current = null;
            SceneManager.activeSceneChanged -= OnSceneChanged;
            World.Dispose();
        }

        public void Enqueue(EspyBehaviour behaviour) => changed.Enqueue(behaviour);

        // Only those that ask get BeforeStep and AfterStep, so a crowd of plain units pays for neither.
        public void CallAtEachStep(EspyBehaviour behaviour, bool call)
        {
            if (call) calledAtEachStep.Add(behaviour);
            else calledAtEachStep.Remove(behaviour);
        }

        public Span<Hit> HitBuffer(int count)
        {
            Spans.Reserve(ref hits, count);
            return hits.AsSpan(0, count);
        }

        public void Step(float deltaTime, bool waitForStart)
        {
            if (EventQueue.Raising)
                throw new InvalidOperationException("Espy cannot step from inside one of its events.");
            // A handler may disable the last component.
            users++;
            try
            {
                Newcomers.LeaveEarly();
                foreach (var behaviour in calledAtEachStep) behaviour.BeforeStep();
                ApplyChanges(waitForStart);
                Newcomers.DropJoined();
                Proxies.FollowTransforms(teleport: sceneChanged);
                sceneChanged = false;
                var events = World.Step(deltaTime);
                Proxies.AfterStep();
                Reporter.Report(events);
                foreach (var behaviour in calledAtEachStep) behaviour.AfterStep();
            }
            finally
            {
                Release();
            }
        }

        private void ApplyChanges(bool waitForStart)
        {
            while (changed.TryDequeue(out var behaviour))
                if (!behaviour.TryApply(this, waitForStart)) waiting.Add(behaviour);
            foreach (var behaviour in waiting) changed.Enqueue(behaviour);
            waiting.Clear();
        }

        // A player who outlives a scene is put at the next one's spawn point, and did not walk there.
        private void OnSceneChanged(Scene previous, Scene next) => sceneChanged = true;
    }
}
