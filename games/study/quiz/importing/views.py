from django.utils.translation import gettext_lazy as _

from games.study.quiz.importing import importer
from games.tables.table import Source
from games.tables.views import ImportView


class ImportQuestions(ImportView):
    title = _("Import questions")
    templates = "admin/quiz"
    list_page = "admin:quiz_question_changelist"

    def preview(self, source: Source) -> importer.Report:
        return importer.preview(source)

    def save(self, source: Source, name: str) -> importer.Report:
        return importer.import_questions(source)
