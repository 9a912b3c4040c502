#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using Veer.Events;
using Vector3 = System.Numerics.Vector3;

namespace Veer.Unity
{
    /// <summary>Steps a world on each FixedUpdate, and moves its agents between the steps.</summary>
    [AddComponentMenu("Veer/Veer World")]
    public sealed class VeerWorld : MonoBehaviour
    {
        [Tooltip("The axes that are steered. Choose XY for a 2D game.")]
        public Space space = Space.XZ;

        [Tooltip("A scene file to begin with. It sets the space, and needs the tickRate of FixedUpdate.")]
        public TextAsset? scene;

        private readonly Dictionary<Entity, VeerAgent> _agents = new Dictionary<Entity, VeerAgent>();
        private World? _world;
        private ArraySegment<WorldEvent> _events;
        private (ArraySegment<Vector3> Positions, ArraySegment<Vector3> Forwards) _drawn;

        /// <summary>Raised after a step for each of its events.</summary>
        public event Action<WorldEvent>? Happened;

        /// <summary>The world, for all that the components do not offer. It is made when it is first needed.</summary>
        public World World => _world ??= MakeWorld();

        internal Entity Join(VeerAgent agent)
        {
            Entity entity = World.Create();
            _agents.Add(entity, agent);
            return entity;
        }

        internal void Leave(Entity entity)
        {
            if (_agents.Remove(entity) && World.Alive(entity)) World.Destroy(entity);
        }

        private World MakeWorld()
        {
            // Time.fixedDeltaTime is a float, so 50 Hz is not exactly 50.
            double tickRate = Math.Round(1.0 / Time.fixedDeltaTime, 3);
            if (scene == null) return new World(new WorldSettings { Space = space, TickRate = tickRate });
            World world = World.FromScene(scene.text, new SceneOptions { File = scene.name });
            if (Math.Abs(world.Settings.TickRate - tickRate) > 0.01)
            {
                Debug.LogWarning($"{scene.name} needs a tickRate of {tickRate}, that of FixedUpdate.", this);
            }
            return world;
        }

        private void FixedUpdate()
        {
            foreach (VeerAgent agent in _agents.Values) agent.FollowTarget();
            World.Step();
            foreach (WorldEvent happened in _events = World.Events(reuse: _events))
            {
                if (_agents.TryGetValue(happened.Entity, out VeerAgent? agent))
                {
                    if (happened.Is(out AgentArrived _)) agent.arrived.Invoke();
                    if (happened.Is(out AgentUnreachable _)) agent.unreachable.Invoke();
                }
                Happened?.Invoke(happened);
            }
        }

        private void Update()
        {
            double share = (Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime;
            _drawn = World.Interpolate(Math.Clamp(share, 0, 1), _drawn);
            foreach (KeyValuePair<Entity, VeerAgent> pair in _agents)
            {
                if (!World.Alive(pair.Key)) continue;
                Vector3 position = _drawn.Positions[pair.Key.Slot];
                pair.Value.transform.position = new UnityEngine.Vector3(position.X, position.Y, position.Z);
            }
        }

        private void OnDestroy()
        {
            _agents.Clear();
            _world?.Dispose();
        }
    }
}
