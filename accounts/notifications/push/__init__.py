"""Web Push: notices that reach a device while the site is closed.

`devices` keeps the subscriptions, and `queue` adds a `Push` for each when a notice is made. A sweep
then has `sending` pick what is still worth saying, `messages` put it in words, and `protocol`
encrypt it and post it to one of the services that `endpoints` allows.
"""
