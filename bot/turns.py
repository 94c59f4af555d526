"""The job queue under its former name."""

from bot.job_queue import JobQueue


class Turns(JobQueue):  # OLD
    take = JobQueue.turn
