"""What wear, light, a lens and a codec do to a picture."""

import cv2
import numpy as np

from calibration.training.drawing import Picture, Random, clouds, log_uniform, pick


def wear(random: Random, card: Picture) -> None:
    """Rubs ink off a card and soils it."""
    height, width = card.shape[:2]
    rubbed = np.clip(clouds(random, width, height, 30, 40) * 0.3 - 0.1, 0, 0.6)[..., None]
    dirt = np.clip(1 - 0.08 * np.abs(clouds(random, width, height, 6, 8)), 0, 1)[..., None]
    card[..., :3] = (card[..., :3] * (1 - rubbed) + 240 * rubbed) * dirt
    start, end = (tuple(map(int, random.integers(0, (width, height)))) for _ in range(2))
    cv2.line(card, start, end, (*[random.uniform(120, 250)] * 3, 255), 1, cv2.LINE_AA)


def photograph(random: Random, scene: Picture, index_height: float) -> bytes:
    """The scene as a camera's JPEG. Blur is kept to what leaves an index of that height legible."""
    picture = _lens(random, _light(random, scene), index_height)
    size = len(picture)
    grain = pick(random, [size, size, size // 2])
    noise = random.standard_normal((grain, grain, 1), np.float32) * np.float32(random.uniform(0.6, 1, 3))
    picture += cv2.resize(noise, (size, size)) * log_uniform(random, 0.4, 2 + float(picture.std()) / 9)
    gamma = np.arange(256) / 255
    levels = (255 * gamma ** log_uniform(random, 0.75, 1.4)).astype(np.uint8)
    result = cv2.LUT(cv2.convertScaleAbs(cv2.max(picture, (0, 0, 0, 0))), levels)
    quality = int(random.integers(30 if index_height > 11 else 55, 98))
    return cv2.imencode(".jpg", result, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _light(random: Random, scene: Picture) -> Picture:
    size = len(scene)
    exposure = log_uniform(random, 0.18, 0.7) if random.random() < 0.25 else random.uniform(0.65, 1.1)
    light = exposure * np.exp(clouds(random, size, size, 3, 3) * random.uniform(0, 0.25))
    light = np.minimum(light, 1.25)
    if random.random() < 0.3:
        edge = np.clip(clouds(random, size, size, 4, 4) * log_uniform(random, 2, 30), 0, 1)
        light *= 1 - edge * random.uniform(0.15, 0.65)
    cast = np.exp(random.normal(0, 0.2 if random.random() < 0.2 else 0.06, 3))
    cast /= np.sqrt(cast.max() * cast.mean())
    saturation = 0 if random.random() < 0.015 else random.uniform(0.55, 1.2)
    mix = np.diag(cast) @ (saturation * np.eye(3) + (1 - saturation) / 3)
    picture: Picture = cv2.transform(scene.astype(np.float32), mix) * light[..., None]
    if random.random() < 0.3:
        glare = np.clip(clouds(random, size, size, 5, 5) * 0.3 + random.uniform(-0.15, 0.3), 0, 0.6)
        picture += (250 * min(exposure, 1) - picture) * glare[..., None]
    return picture


def _lens(random: Random, picture: Picture, index_height: float) -> Picture:
    kind = random.random()
    if kind < 0.2:
        smear = np.zeros((15, 15), np.float32)
        turn, reach = (
            random.uniform(0, np.pi),
            min(7, index_height * log_uniform(random, 0.05, 0.17 if index_height < 13 else 0.27)),
        )
        for along in np.linspace(-reach, reach, 25):
            smear[round(7 + along * np.sin(turn)), round(7 + along * np.cos(turn))] += 1 / 25
        picture = cv2.filter2D(picture, -1, smear)
    elif kind < 0.62:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + min(index_height, 30) * random.uniform(0, 0.06))
    if random.random() < 0.3:
        amount = random.uniform(0.3, 1.3)
        soft = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return picture
