// The few names of Unity that bindings/unity uses. This shows that those scripts use Veer rightly, and nothing about
// Unity.
using System;

#pragma warning disable CA1708, CA1822, CA1711, CA1716 // The names are Unity's.

namespace UnityEngine
{
    public enum Space { World, Self }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public sealed class Transform
    {
        public Vector3 position;
    }

    public sealed class TextAsset
    {
        public string name = "", text = "";
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();

        public T? GetComponentInParent<T>() where T : class => null;
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;

        public static double timeAsDouble => 0.01;

        public static double fixedTimeAsDouble => 0;
    }

    public static class Debug
    {
        public static string Last { get; private set; } = "";

        public static void LogError(string message, MonoBehaviour context) => Last = message;

        public static void LogWarning(string message, MonoBehaviour context) => Last = message;
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenuAttribute : Attribute
    {
        public AddComponentMenuAttribute(string path) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float least) { }
    }
}

namespace UnityEngine.Events
{
    public sealed class UnityEvent
    {
        private Action? _listeners;

        public void AddListener(Action listener) => _listeners += listener;

        public void Invoke() => _listeners?.Invoke();
    }
}
