#nullable enable
using UnityEngine;
using UnityEngine.Events;
using Veer.Components;
using Transform = UnityEngine.Transform;

namespace Veer.Unity
{
    /// <summary>
    /// Moves its object to a target, round solids and other agents. It reads its sizes when it is enabled.
    /// </summary>
    [AddComponentMenu("Veer/Veer Agent")]
    public sealed class VeerAgent : MonoBehaviour
    {
        [Tooltip("Without one, the nearest Veer World among its parents.")]
        public VeerWorld? world;

        [Tooltip("Where it goes. It follows a target that moves.")]
        public Transform? target;

        [Min(0)] public float maxSpeed = 5;
        [Min(0)] public float maxAcceleration = 20;
        [Min(0)] public float radius = 0.5f;

        public UnityEvent arrived = new UnityEvent();
        public UnityEvent unreachable = new UnityEvent();

        private VeerWorld? _joined;
        private Vec3? _followed;

        /// <summary>Its entity in the world, while it is enabled.</summary>
        public Entity Entity { get; private set; }

        /// <summary>Sends it to a point, in place of its target.</summary>
        public void GoTo(Vector3 point)
        {
            if (_joined == null)
            {
                throw new System.InvalidOperationException("A Veer Agent must be enabled and have a world.");
            }
            target = null;
            _followed = null;
            _joined.World.Add(Entity, new Navigate { Target = ToVeer(point) });
        }

        internal void FollowTarget()
        {
            Vec3? place = target == null ? (Vec3?)null : ToVeer(target.position);
            if (place == _followed || !_joined!.World.Alive(Entity)) return;
            _followed = place;
            _joined.World.Add(Entity, new Navigate { Target = place ?? default(Target) });
        }

        private static Vec3 ToVeer(Vector3 point) => new Vec3(point.x, point.y, point.z);

        private void OnEnable()
        {
            _joined = world != null ? world : GetComponentInParent<VeerWorld>();
            if (_joined == null)
            {
                Debug.LogError("A Veer Agent needs a Veer World: set its world, or make it a child of one.", this);
                return;
            }
            Entity = _joined.Join(this);
            World joined = _joined.World;
            joined.SetPosition(Entity, ToVeer(transform.position));
            joined.Add(Entity, new Agent { MaxSpeed = maxSpeed, MaxAcceleration = maxAcceleration, Radius = radius });
            joined.Add(Entity, new Navigate());
            if (joined.Settings.Space != Space.XYZ) joined.Add(Entity, new CrowdAvoidance());
        }

        private void OnDisable()
        {
            if (_joined != null) _joined.Leave(Entity);
            _joined = null;
            _followed = null;
            Entity = Entity.None;
        }
    }
}
