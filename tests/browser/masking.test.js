import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { mask } from '../../web/overlay/fingerprint/mask.js';

const UUID = '3f2b8c1e-9d4a-4b7e-8a61-0c5d2e7f9a13';

test('ordinary text stays', () => {
  const texts = [
    'logo@2x.png',
    '/img/hero@1.5x.webp?w=640',
    'icon@dark.svg',
    'npm i react@18.2.0 vite@5.0.0-beta.1',
    'git@github.com:shop/web.git',
    `?order=${UUID}&country_code=DE`,
    `/orders/${UUID}/edit`,
    '?sort_key=name&zipcode=10115&promo_code=SPRING&errorCode=404&hotkey=k&code=en',
    '?q=summer+sale+2026+collection',
    'spring-sale-2026-banner',
    'MacBookPro16SilverEdition',
    '/assets/photo-1506905925346-21bda4d32df4.jpg',
    '2021 2022 2023 2020',
    '420 340 560 780 906',
    '1735200000006',
  ];
  assert.deepEqual(texts.map(mask), texts);
});

test('what is private goes', () => {
  const masked = {
    'Write to ada@example.com.': 'Write to [email].',
    'ada@163.com, zoë@bücher.example, 用户@例子.广告': '[email], [email], [email]',
    '連絡はada@example.comまで': '連絡は[email]まで',
    '?to=ada%40example.com': '?to=[email]',
    '?code=4/0AX4&state=x': '?code=[secret]&state=x',
    '?api_key=abc&resetCode=123456&csrftoken=x': '?api_key=[secret]&resetCode=[secret]&csrftoken=[secret]',
    '?maps_key=AIzaSyB41DRUb': '?maps_key=[secret]',
    '?view_key=/in?token=abc': '?view_key=[secret]',
    [`?token=${UUID}`]: '?token=[secret]',
    [`API key: ${UUID}`]: 'API key: [secret]',
    '4242 4242 4242 4242 12': '[card] 12',
    '3782 822463 10005, 5555-5555-5555-4444, 2223003122003222': '[card], [card], [card]',
    'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln': '[secret]',
    sk_live_a1B2c3D4e5F6g7H8i9J0: '[secret]',
  };
  assert.deepEqual(Object.keys(masked).map(mask), Object.values(masked));
});

test('random tokens are not taken for words', () => {
  const digests = Array.from({ length: 2000 }, (_, seed) => createHash('sha256').update(String(seed)).digest());
  const tokens = digests.flatMap((digest) => [digest.toString('hex'), digest.toString('base64').replace(/\W/g, '')]);
  const withDigits = tokens.map((token) => token.slice(0, 24)).filter((token) => /\d/.test(token));
  assert.deepEqual(
    withDigits.filter((token) => mask(token) !== '[secret]'),
    [],
  );
});
