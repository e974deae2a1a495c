using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Time
    {
        public static float deltaTime { get; internal set; }
        public static float time { get; internal set; }
        public static float fixedDeltaTime { get; set; } = 0.02f;
    }

    public class Debug
    {
        internal static readonly List<string> Messages = new List<string>();
        internal static readonly List<(string Text, Object Context)> Errors = new List<(string, Object)>();

        public static void Log(object message) => Messages.Add(message.ToString());
        public static void LogError(object message, Object context) => Errors.Add((message.ToString(), context));
        public static void LogException(Exception exception, Object context) => LogError(exception, context);
    }

    public class Animator : Behaviour
    {
        internal readonly Dictionary<string, bool> Bools = new Dictionary<string, bool>();

        public void SetBool(string name, bool value)
        {
            if (isActiveAndEnabled) Bools[name] = value;
            else Debug.LogError("the Animator is not playing", this);
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent
    {
        private UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }

    public enum LoadSceneMode { Single, Additive }

    public class SceneManager
    {
        public static event Events.UnityAction<Scene, Scene> activeSceneChanged;
        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;

        internal static bool HasListeners => activeSceneChanged != null || sceneLoaded != null;

        internal static void ChangeActiveScene() => activeSceneChanged?.Invoke(default, default);

        internal static void FinishLoading(LoadSceneMode mode) => sceneLoaded?.Invoke(default, mode);
    }
}
