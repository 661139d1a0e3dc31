"""What a node counts, for Prometheus, and its log line for each request."""

from collections.abc import Iterator

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import Scope

from tablee.web.site import Site

BUCKETS = (0.005, 0.02, 0.05, 0.2, 1, 5)

log = structlog.get_logger()


class Metrics(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site
        self.registry = CollectorRegistry()
        self.registry.register(self)
        ProcessCollector(registry=self.registry)
        self.sockets = Gauge("tablee_sockets", "Open WebSockets.", registry=self.registry)
        self._requests = Counter(
            "tablee_requests", "HTTP requests.", ("route", "status"), registry=self.registry
        )
        self._seconds = Histogram(
            "tablee_request_seconds", "Time to answer.", buckets=BUCKETS, registry=self.registry
        )

    def note_request(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, never the path: anyone who has a table's URL can join it.
        route = getattr(scope.get("route"), "path", "other")
        self._requests.labels(route, status).inc()
        self._seconds.observe(seconds)
        if self._site.settings.log_format == "json":
            milliseconds = round(1000 * seconds, 1)
            log.info("request", method=scope["method"], route=route, status=status, ms=milliseconds)

    def collect(self) -> Iterator[Metric]:
        tables, bot_service = self._site.tables, self._site.bot_service
        yield GaugeMetricFamily("tablee_tables_in_memory", "Tables loaded.", len(tables.cache))
        yield CounterMetricFamily(
            "tablee_moves", "Moves committed.", tables.pipeline.moves_committed
        )
        yield GaugeMetricFamily("tablee_bot_queue", "Bot moves waiting.", bot_service.pool.waiting)
        bot_moves = CounterMetricFamily("tablee_bot_moves", "Bot moves chosen.", labels=["by"])
        for by in ("worker", "stand-in"):
            bot_moves.add_metric([by], bot_service.moves_by[by])
        yield bot_moves
