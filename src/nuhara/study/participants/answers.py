"""Participants' stored survey answers."""

import json

from sqlalchemy import select

from nuhara.study.design.surveys import Answers, as_text, column_name
from nuhara.study.participants.roster import list_participants
from nuhara.study.study import Study
from nuhara.study.survey_table import SurveyColumn
from nuhara.study.tables import survey_answers


def answers_of(study: Study, author: str, survey: str) -> Answers:
    with study.store.read() as db:
        query = select(survey_answers.c.answers).filter_by(author=author, survey=survey)
        answers: Answers = json.loads(db.scalar(query) or "{}")
    return answers


def survey_columns(study: Study) -> dict[str, SurveyColumn]:
    columns, people = {}, [each.author for each in list_participants(study)]
    for survey, questions in study.design.surveys.items():
        given = {who: answers_of(study, who, survey) for who in people}
        for question in questions:
            texts = {who: as_text(given[who].get(question.id)) for who in people}
            answers = {who: text for who, text in texts.items() if text}
            columns[column_name(survey, question)] = SurveyColumn(question.text, answers)
    return columns
