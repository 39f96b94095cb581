"""A worker: huey's consumer for each lane, and the heartbeat that keeps their leases."""

import os
import signal
import socket
from typing import Self

from django.conf import settings
from django.db.models.functions import Now
from django.utils import timezone

from studyapp.core.models import Heartbeat
from studyapp.jobs import lanes, states, tasks

_LOOK_AGAIN_SECONDS = 2
_POLLING = {"initial_delay": 0.05, "backoff": 1, "scheduler_interval": 10}


class Worker:
    """Its consumers run inside a `with` block, in the main thread. A process has one worker at a time."""

    def __init__(self, long_jobs: bool = True) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self._started_at = timezone.now()
        slots = {lanes.quick: settings.WORKER_SLOTS, **({lanes.long: 1} if long_jobs else {})}
        self._consumers = [lane.create_consumer(workers=count, **_POLLING) for lane, count in slots.items()]

    def __enter__(self) -> Self:
        ending = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
        handlers = {number: signal.getsignal(number) for number in ending}
        for consumer in self._consumers:
            consumer.start()
        for number, handler in handlers.items():  # each consumer took the signals for itself alone
            signal.signal(number, handler)
        return self

    def __exit__(self, *exception: object) -> None:
        for consumer in self._consumers:
            consumer.stop()
        tasks.hand_over_all()
        with tasks.surviving_faults():
            Heartbeat.objects.filter(worker=self.name).delete()

    def beat_until_stopped(self) -> None:
        """Apart from the consumers: a lease must be renewed while every slot is busy."""
        while not tasks.stopping.is_set():
            with tasks.surviving_faults():
                self._beat()
            tasks.stopping.wait(min(settings.LEASE_SECONDS / 5, _LOOK_AGAIN_SECONDS))

    def _beat(self) -> None:
        running = list(tasks.running.values())
        for job in running:
            states.renew(job)
        states.sweep()
        slots = sum(consumer.workers for consumer in self._consumers)
        vitals = {"started_at": self._started_at, "seen_at": Now(), "slots": slots, "busy": len(running)}
        Heartbeat.objects.update_or_create(worker=self.name, defaults=vitals)
        for consumer in self._consumers:
            lane = consumer.huey.name
            idle = consumer.workers > sum(states.lane_of(job) == lane for job in running)
            if idle and states.any_waiting(lane):  # their tasks were lost, or the sweep put them back
                tasks.TASK_OF[lane]()
