from games.clubhouse.admin import announcements, news, pages

__all__ = ["announcements", "news", "pages"]
