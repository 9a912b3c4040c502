using System.Reflection;
using UnityEngine;
using Veer.Unity;

namespace Veer.Tests
{
    public static class UnityScriptTests
    {
        public static void AnAgentReachesItsTargetAndMayLeaveAsItArrives()
        {
            var world = new VeerWorld();
            var agent = new VeerAgent { world = world, target = new Transform { position = new Vector3(6, 0, 8) } };
            int arrivals = 0;
            agent.arrived.AddListener(() => ++arrivals);
            Send(agent, "OnEnable");
            Play(world);
            Check.Equal(1, arrivals);
            Check.Near(8, agent.transform.position.z, 0.1);

            agent.arrived.AddListener(() => Send(agent, "OnDisable"));
            agent.GoTo(new Vector3(-3, 0, 8));
            Play(world);
            Check.Equal((2, 0), (arrivals, world.World.Size));
            Check.Near(-3, agent.transform.position.x, 0.1);
        }

        public static void AWorldMayGoBeforeItsAgents()
        {
            var world = new VeerWorld { scene = new TextAsset { name = "level", text = "{\"entities\": {}}" } };
            var agent = new VeerAgent { world = world };
            Send(agent, "OnEnable");
            Check.That(Debug.Last.Contains("tickRate of 50"), "a warning");
            Send(world, "OnDestroy");
            Send(agent, "OnDisable");
            Send(new VeerAgent(), "OnEnable");
            Check.That(Debug.Last.Contains("needs a Veer World"), "an error");
        }

        private static void Play(VeerWorld world)
        {
            for (int frame = 0; frame < 300; ++frame)
            {
                Send(world, "FixedUpdate");
                Send(world, "Update");
            }
        }

        private static void Send(MonoBehaviour script, string message) =>
            script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)!.Invoke(script, null);
    }
}
